#include "vp/config/merged_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const bool is_plain =
        static_cast<u8>(letter) >= ' ' && letter != '"' && letter != '\\' && letter != '\x7f';
    quoted += is_plain ? std::string(1, letter) : fmt::format("\\u{:04x}", static_cast<u8>(letter));
  }
  return quoted + '"';
}

// The entry of a table may have any name.
std::string toml_key(std::string_view key) {
  const std::size_t dot = key.find('.');
  const auto part = [](std::string_view word) {
    const auto is_bare = [](u8 letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    return !word.empty() && std::ranges::all_of(word, is_bare) ? std::string(word)
                                                               : toml_string(word);
  };
  return dot == key.npos ? part(key) : part(key.substr(0, dot)) + "." + part(key.substr(dot + 1));
}

// A default is left out, since it may not mean the same once it is written down.
std::string table_for(const Section& section) {
  std::string table = fmt::format("\n[{}]\n", section.name);
  if (section.name != section.type->first_name()) {
    table += fmt::format("type = \"{}\"\n", section.type->name);
  }
  for (const SettingSpec& spec : section.specs) {
    if (!section.origins.contains(spec.key) && spec.key != "enabled") continue;
    const u64 value = section.values.at(spec.key);
    const std::string text = format_value(spec, value);
    const bool is_bare =
        value != kUnset &&
        (spec.unit == Unit::Flag || spec.unit == Unit::Address || text == std::to_string(value));
    table += fmt::format("{0} = {1}{2}{1}\n", spec.key, is_bare ? "" : "\"", text);
  }
  for (const auto& [key, words] : section.texts) {
    table += fmt::format("{} = {}\n", toml_key(key), format_words(words));
  }
  for (const auto& [key, text] : section.model_settings) {
    table += fmt::format("{} = {}\n", toml_key(key), toml_string(text));
  }
  return table;
}

}  // namespace

std::string format_words(std::vector<std::string> words) {
  std::ranges::transform(words, words.begin(), toml_string);
  return words.size() == 1 ? words[0] : fmt::format("[{}]", fmt::join(words, ", "));
}

std::string merged_platform_file(const PlatformConfig& config) {
  std::string text;
  for (std::size_t i = 0; i + config.bundled.size() < config.files.size(); ++i) {
    text += fmt::format("# From {}\n", printable(config.files[i].string()));
  }
  text += "format = 1\n";
  if (!config.bundled.empty()) text += fmt::format("base = \"{}\"\n", config.bundled.front());
  for (const Section& section : config.sections()) {
    if (!section.origins.empty()) text += table_for(section);
  }
  return text;
}

}  // namespace pqvp
