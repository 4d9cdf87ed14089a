#include "vp/host/host_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

namespace fs = std::filesystem;

HostFolder::HostFolder(const fs::path& root) {
  std::error_code error;
  root_ = fs::canonical(root, error);
  if (error || !fs::is_directory(root_, error)) {
    throw InputError(fmt::format("--host-dir {}: {}", printable(root.string()),
                                 error ? error.message() : "not a folder"));
  }
}

std::optional<fs::path> HostFolder::resolve(std::string_view path) const {
  if (path.find('\0') != std::string_view::npos) return std::nullopt;
  std::error_code error;
  // Resolve twice: the first pass drops `missing/..` lexically, which can uncover another link.
  fs::path resolved = fs::weakly_canonical(root_ / path, error);
  if (!error) resolved = fs::weakly_canonical(resolved, error);
  if (error || std::ranges::mismatch(root_, resolved).in1 != root_.end()) return std::nullopt;
  return resolved;
}

std::optional<fs::path> HostFolder::resolve_entry(std::string_view path) const {
  const fs::path whole(path);
  const fs::path name = whole.filename();
  if (name.empty() || name == "." || name == "..") return std::nullopt;
  const std::optional<fs::path> parent = resolve(whole.parent_path().string());
  return parent ? std::optional(*parent / name) : std::nullopt;
}

}  // namespace pqvp
