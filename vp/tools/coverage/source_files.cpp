#include "vp/tools/coverage/source_files.hpp"

#include "vp/cli/installation.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

SourceFiles::File find_source(const fs::path& name, const fs::path& folder, const fs::path& image) {
  static const fs::path kOwnSources = source_folder();
  std::error_code error;
  for (const fs::path& top : {fs::path(), image.parent_path(), kOwnSources}) {
    // libdw puts the compiler's folder in front of some names, and not of others.
    const bool has_folder = name.string().starts_with((folder / "").string());
    const fs::path path = has_folder ? top / name : top / folder / name;
    if (!fs::is_regular_file(path, error)) continue;
    fs::path plain = fs::absolute(path, error).lexically_normal();
    if (!fs::equivalent(plain, path, error)) plain = fs::canonical(path, error);
    // A tracefile has no way to escape a character.
    if (printable(plain.string()) == plain.string()) return {plain, true};
  }
  return {printable((folder / name).lexically_normal().string())};
}

}  // namespace

u32 SourceFiles::number_of(const fs::path& name, const fs::path& folder, const fs::path& image) {
  const auto [spelling, is_new] =
      by_spelling_.try_emplace(image.string() + '\0' + (folder / name).string());
  if (!is_new) return spelling->second;
  const File file = find_source(name, folder, image);
  const auto [known, is_first] = by_path_.try_emplace(file.path, files_.size());
  if (is_first) files_.push_back(file);
  return spelling->second = known->second;
}

}  // namespace pqvp
