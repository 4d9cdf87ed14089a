#include "vp/config/platform_file.hpp"

#include <fmt/format.h>

#include "vp/cli/installation.hpp"
#include "vp/config/toml_file.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

class PlatformReader : TomlReader {
 public:
  PlatformReader(const fs::path& path, PlatformConfig& config)
      : TomlReader(path), path_(path), config_(config) {}

  void read(std::string bytes) {
    const toml::table document =
        parse(std::move(bytes), "names and sizes go in straight quotes: \"64 KiB\"");
    if (document.empty()) {
      config_.remarks.push_back(file_ + " has no settings, so the platform is that of 'bare'");
    }
    check_format(document);
    if (const auto base = read_base(document, Bundle::platforms(), config_.files, "platform")) {
      apply_platform_text(base->bytes, base->path, config_);
    }
    config_.description.clear();
    for (const auto& [key, node] : entries_of(document)) {
      if (key == "description") {
        config_.description = text_of(*node);
      } else if (const toml::table* table = node->as_table()) {
        read_section(key, *table);
      } else if (key != "format" && key != "base") {
        refuse_stray_key(key, *node);
      }
    }
  }

 private:
  void read_section(std::string_view name, const toml::table& table) {
    if (const toml::node* type = table.get("type")) {
      config_.declare(name, text_of(*type), place(type->source()));
    }
    config_.include(name, place(table.source()));
    for (const auto& [key, node] : entries_of(table)) {
      const toml::table* const entries = node->as_table();
      if (entries == nullptr) {
        if (key != "type") read_key(name, std::string(key), *node);
        continue;
      }
      for (const auto& [entry, value] : entries_of(*entries)) {
        read_key(name, fmt::format("{}.{}", key, entry), *value);
      }
    }
  }

  void read_key(std::string_view name, const std::string& key, const toml::node& node) {
    std::vector<std::string> words;
    if (node.is_array() && config_.takes_list(name, key)) {
      for (const toml::node& item : *node.as_array()) words.push_back(text_of(item));
    } else {
      words.push_back(text_of(node));
    }
    config_.set_words(name, key, std::move(words), folder_of(path_),
                      fmt::format("{}: {}.{}", place(node.source()), name, printable(key)));
  }

  [[noreturn]] void refuse_stray_key(std::string_view key, const toml::node& node) const {
    for (const Section& section : config_.sections()) {
      if (key == section.name) refuse(node, fmt::format("'{0}' is a table: write [{0}]", key));
      if (section.values.contains(key)) {
        refuse(node, fmt::format("'{}' belongs under a table such as [{}]", key, section.name));
      }
    }
    refuse(node, fmt::format("unknown key '{}'; {}", printable(key),
                             suggest(key, {"format", "base", "description"})));
  }

  fs::path path_;
  PlatformConfig& config_;
};

}  // namespace

void apply_platform_text(std::string bytes, const fs::path& path, PlatformConfig& config) {
  config.files.push_back(path);
  if (is_same_file(path, Bundle::platforms().path_of(path.stem().string()))) {
    config.bundled.push_back(path.stem());
  }
  PlatformReader(path, config).read(std::move(bytes));
}

PlatformConfig load_platform(const std::string& name) {
  PlatformConfig config;
  config.name = name;
  const fs::path path = Bundle::platforms().resolve(name, "platform");
  apply_platform_text(read_toml_file(path, "platform file"), path, config);
  return config;
}

}  // namespace pqvp
