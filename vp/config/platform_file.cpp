#include "vp/config/platform_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/cli/installation.hpp"
#include "vp/config/toml_file.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

constexpr i64 kFormat = 1;
constexpr std::size_t kMaxBases = 16;

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

std::string read_platform_file(const fs::path& path) {
  return read_toml_file(path, "platform file");
}

// Where the paths in a file start from. That of a symbolic link is its target's.
fs::path folder_of(const fs::path& file) {
  std::error_code error;
  return (fs::is_symlink(file, error) ? fs::canonical(file, error) : file).parent_path();
}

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
    if (const toml::node* format = document.get("format")) check_format(*format);
    if (const toml::node* base = document.get("base")) apply_base(*base);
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
  std::string text_of(const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    refuse(node, "expected a single number, string, true or false");
  }

  void check_format(const toml::node& node) const {
    if (text_of(node) == std::to_string(kFormat)) return;
    refuse(node, fmt::format("format {} is unknown to this pqvp, which reads format {}; upgrade it",
                             printable(text_of(node)), kFormat));
  }

  void apply_base(const toml::node& node) {
    const fs::path base = find_base(node);
    refuse_loop(base, node);
    if (config_.files.size() > kMaxBases) {
      refuse(node,
             fmt::format("the chain of bases is longer than {} files; merge some", kMaxBases));
    }
    std::string bytes;
    try {
      bytes = read_platform_file(base);
    } catch (const InputError& error) {
      refuse(node, fmt::format("base: {}", error.what()));
    }
    apply_platform_text(std::move(bytes), base, config_);
  }

  fs::path find_base(const toml::node& node) const {
    const std::string base = text_of(node);
    const std::vector<std::string> bundled = Bundle::platforms().names();
    if (std::ranges::find(bundled, lower_case(base)) != bundled.end()) {
      return Bundle::platforms().path_of(base);
    }
    fs::path path = folder_of(path_) / base;
    std::error_code missing;
    if (base.find_first_of("/.") == std::string::npos && !fs::is_regular_file(path, missing)) {
      refuse(node, fmt::format("base '{}' is not a bundled platform or a file; {}", printable(base),
                               suggest(lower_case(base), bundled)));
    }
    return path;
  }

  void refuse_loop(const fs::path& base, const toml::node& node) const {
    std::string loop;
    for (const fs::path& file : config_.files) {
      if (!loop.empty() || is_same_file(file, base)) loop += printable(file.string()) + " -> ";
    }
    if (loop.empty()) return;
    refuse(node, fmt::format("the bases form a loop: {}{}; remove one of them", loop,
                             printable(base.string())));
  }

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
  apply_platform_text(read_platform_file(path), path, config);
  return config;
}

}  // namespace pqvp
