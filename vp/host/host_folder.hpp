#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace pqvp {

// The one folder of the host whose files firmware may touch.
class HostFolder {
 public:
  // Throws InputError if it is not a folder.
  explicit HostFolder(const std::filesystem::path& root);

  const std::filesystem::path& root() const { return root_; }
  // Where a path leads with all its links followed; nothing if that is outside.
  std::optional<std::filesystem::path> resolve(std::string_view path) const;
  // The same, but a link at its end stays a link, as it must for removing and renaming.
  std::optional<std::filesystem::path> resolve_entry(std::string_view path) const;

 private:
  std::filesystem::path root_;
};

}  // namespace pqvp
