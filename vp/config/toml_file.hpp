#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <vector>

namespace pqvp {

// Throws InputError. `what` names the kind of file in its message.
std::string read_toml_file(const std::filesystem::path& path, std::string_view what);

// In the order in which the file has them.
std::vector<std::pair<std::string_view, const toml::node*>> entries_of(const toml::table& table);

// The base for reading one TOML file. Its errors are InputErrors that name the file and the line.
class TomlReader {
 protected:
  explicit TomlReader(const std::filesystem::path& path);

  // `advice` follows a syntax error.
  toml::table parse(std::string bytes, std::string_view advice) const;
  std::string place(const toml::source_region& source) const;
  [[noreturn]] void refuse(const toml::node& node, std::string_view why) const;

  std::string file_;  // It is safe to print.
};

}  // namespace pqvp
