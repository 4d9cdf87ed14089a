#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "vp/cli/installation.hpp"

namespace pqvp {

// Throws InputError. `what` names the kind of file in its message.
std::string read_toml_file(const std::filesystem::path& path, std::string_view what);

// In the order in which the file has them.
std::vector<std::pair<std::string_view, const toml::node*>> entries_of(const toml::table& table);

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);
// Where the paths in a file start from. That of a symbolic link is its target's.
std::filesystem::path folder_of(const std::filesystem::path& file);

// The base for reading one TOML file. Its errors are InputErrors that name the file and the line.
class TomlReader {
 protected:
  explicit TomlReader(const std::filesystem::path& path);

  // `advice` follows a syntax error.
  toml::table parse(std::string bytes, std::string_view advice) const;
  std::string place(const toml::source_region& source) const;
  [[noreturn]] void refuse(const toml::node& node, std::string_view why) const;
  // Any single value, as text.
  std::string text_of(const toml::node& node) const;
  void check_format(const toml::table& document) const;

  struct Base {
    std::filesystem::path path;
    std::string bytes;
  };
  // The file that the key `base` names, if there is one. `chain` has the files that led here, and
  // ends with this one. `what` is the kind of file.
  std::optional<Base> read_base(const toml::table& document, const Bundle& bundle,
                                const std::vector<std::filesystem::path>& chain,
                                std::string_view what) const;

  std::string file_;  // It is safe to print.
};

}  // namespace pqvp
