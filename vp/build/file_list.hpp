#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace pqvp {

// Whether it is one of Verilator's argument files, by its extension.
bool is_file_list(const std::filesystem::path& file);

// What pqvp must know of such a file before Verilator reads it.
struct FileList {
  explicit FileList(std::string_view text);

  std::optional<std::string> top;
  std::vector<std::string> state;    // From the comments that start with "// state:".
  std::set<std::string> file_names;  // Without their folders.
  std::map<std::string, std::optional<std::string>> variables;  // Of the environment.
};

}  // namespace pqvp
