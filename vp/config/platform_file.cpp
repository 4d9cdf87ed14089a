#include "vp/config/platform_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/cli/installation.hpp"
#include "vp/text/text.hpp"
#include "vp/text/text_encoding.hpp"

namespace pqvp {
namespace {

constexpr i64 kFormat = 1;
constexpr u64 kMaxFileBytes = 1 << 20;
// The parser recurses once for each part of a dotted key.
constexpr std::ptrdiff_t kMaxDotsInLine = 1000;

void apply_file(const std::filesystem::path& path, PlatformConfig& config) {
  config.files.push_back(path);
  apply_platform_text(read_input_file(path, "platform file", kMaxFileBytes), path, config);
}

class PlatformReader {
 public:
  PlatformReader(const std::filesystem::path& path, PlatformConfig& config)
      : file_(printable(path.string())), config_(config) {}

  void read(std::string bytes) {
    const toml::table document = parse(std::move(bytes));
    if (document.empty()) {
      config_.remarks.push_back(file_ + " has no settings, so the platform is that of 'bare'");
    }
    if (const toml::node* format = document.get("format")) check_format(*format);
    if (const toml::node* base = document.get("base")) apply_base(*base);
    config_.description.clear();
    for (const auto& [key, node] : document) {
      if (key == "description") {
        config_.description = text_of(node);
      } else if (const toml::table* table = node.as_table()) {
        read_section(key.str(), *table);
      } else if (key != "format" && key != "base") {
        refuse_stray_key(key.str(), node);
      }
    }
  }

 private:
  std::string place(const toml::source_region& source) const {
    return fmt::format("{}:{}", file_, source.begin.line);
  }

  [[noreturn]] void refuse(const toml::node& node, std::string_view why) const {
    throw InputError(fmt::format("{}: {}", place(node.source()), why));
  }

  toml::table parse(std::string bytes) const {
    try {
      const std::string text = normalise_text(std::move(bytes));
      std::ptrdiff_t dots = 0;
      for (const char letter : text) {
        dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
        if (dots > kMaxDotsInLine) throw InputError("a line has over 1000 dots");
      }
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      throw InputError(
          fmt::format("{}: not valid TOML: {} (names and sizes go in straight quotes: \"64 KiB\")",
                      place(error.source()), printable(error.description())));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", file_, error.what()));
    }
  }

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
    const std::string base = lower_case(text_of(node));
    const std::vector<std::string> bundled = Bundle::platforms().names();
    if (std::ranges::find(bundled, base) == bundled.end()) {
      refuse(node, fmt::format("base '{}' is not a bundled platform; {}", printable(base),
                               suggest(base, bundled)));
    }
    apply_file(Bundle::platforms().path_of(base), config_);
  }

  void read_section(std::string_view name, const toml::table& table) {
    bool is_block = false;
    try {
      is_block = config_.section(name).block != nullptr;
    } catch (const InputError& error) {
      refuse(table, error.what());
    }
    if (is_block) config_.set(name, "enabled", "true", file_);
    for (const auto& [key, node] : table) {
      const std::string origin =
          fmt::format("{}: {}.{}", place(node.source()), name, printable(key.str()));
      config_.set(name, key.str(), text_of(node), origin);
    }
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

  std::string file_;
  PlatformConfig& config_;
};

}  // namespace

void apply_platform_text(std::string bytes, const std::filesystem::path& path,
                         PlatformConfig& config) {
  PlatformReader(path, config).read(std::move(bytes));
}

PlatformConfig load_platform(const std::string& name) {
  PlatformConfig config;
  config.name = name;
  apply_file(Bundle::platforms().resolve(name, "platform"), config);
  return config;
}

}  // namespace pqvp
