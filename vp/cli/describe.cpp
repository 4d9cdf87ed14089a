#include <fmt/format.h>

#include "vp/cli/commands.hpp"
#include "vp/cli/installation.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/config/merged_file.hpp"
#include "vp/config/platform_file.hpp"
#include "vp/config/values.hpp"
#include "vp/report/cost_report.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

void list_bundled(Console& console) {
  console.write_output("Images\n");
  for (const std::string& name : Bundle::images().names()) console.write_output("  " + name + "\n");
  for (const std::string& platform : Bundle::platforms().names()) {
    const std::vector<std::string> names = Bundle::images_for(platform).names();
    if (!names.empty()) console.write_output(fmt::format("\nImages for {}\n", platform));
    for (const std::string& name : names) console.write_output("  " + name + "\n");
  }
  console.write_output("\nPlatforms\n");
  for (const std::string& name : Bundle::platforms().names()) {
    const PlatformConfig config = load_platform(Bundle::platforms().path_of(name));
    console.write_output(fmt::format("  {:<15}{}\n", name, config.description));
  }
}

void describe_platform(const PlatformConfig& config, Console& console) {
  const cost::Chip chip = cost::estimate_chip(config);
  if (const auto warning = check_clock(chip)) console.warn(*warning);
  console.write_output(fmt::format("Platform {}{}{}\n\nMemory map\n{}\n\n{}",
                                   printable(config.name), config.description.empty() ? "" : ": ",
                                   printable(config.description), describe_memory_map(config),
                                   describe_cost(chip)));
  for (const Section& section : config.sections()) {
    console.write_output(
        fmt::format("\n{}: {}{}\n", section.name,
                    section.block != nullptr ? section.block->summary : section.type->summary,
                    section.enabled() ? "" : " (not on this platform)"));
    if (section.name != section.type->first_name()) {
      console.write_output(fmt::format("  {}.type = {}\n", section.name, section.type->name));
    }
    for (const SettingSpec& spec : section.specs) {
      console.write_output(fmt::format("  {}.{} = {}\n      {} [{}: {}]\n", section.name, spec.key,
                                       format_value(spec, section.values.at(spec.key)), spec.help,
                                       unit_name(spec.unit), format_range(spec)));
    }
    for (const auto& [key, words] : section.texts) {
      console.write_output(fmt::format("  {}.{} = {}\n", section.name, printable(key),
                                       printable(format_words(words))));
    }
  }
}

}  // namespace pqvp
