#include "vp/config/merged_file.hpp"

#include <fmt/format.h>

#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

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
  return table;
}

}  // namespace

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
