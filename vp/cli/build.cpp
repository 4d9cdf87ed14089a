#include <fmt/format.h>

#include "vp/cli/commands.hpp"
#include "vp/config/implementations.hpp"

namespace pqvp {

void build_plugins(const Options& options, const PlatformConfig& config,
                   const std::map<std::string, std::filesystem::path>& models, Console& console) {
  for (const auto& [name, plugin] : models) {
    console.write_output(fmt::format("{}.model={}\n", name, plugin.string()));
  }
  for (const auto& [name, choice] : choose_implementations(config, options)) {
    if (choice.implementation == Implementation::Model) continue;
    const std::filesystem::path plugin = plugin_for(config.section(name), choice, options.quiet);
    console.write_output(fmt::format("{}.rtl={}\n", name, plugin.string()));
  }
}

}  // namespace pqvp
