#include "vp/slots.hpp"

#include <fmt/core.h>

#include <map>

#include "models/common/errors.hpp"
#include "vp/installation.hpp"
#include "vp/text.hpp"

namespace pqvp {
namespace {

struct Filling {
  Implementation implementation = Implementation::Model;
  std::filesystem::path plugin;
};
using Fillings = std::map<std::string, Filling>;

void choose_named(const std::string& request, Implementation implementation,
                  const PlatformConfig& config, Fillings& fillings) {
  const std::size_t equals = request.find('=');
  const Section& section = config.section(trim(std::string_view(request).substr(0, equals)));
  if (section.block == nullptr) throw InputError(section.name + " has no RTL");
  if (!section.enabled()) throw InputError(config.explain_absence(section.name));
  Filling& filling = fillings[section.name];
  if (filling.implementation != Implementation::Model && filling.implementation != implementation) {
    throw InputError(section.name + " is under both --rtl and --lockstep; choose one");
  }
  filling = {implementation, equals == std::string::npos
                                 ? Bundle::plugins().path_of(section.name)
                                 : std::filesystem::current_path() / request.substr(equals + 1)};
}

// A block that is named keeps what it was given; "all" covers the rest.
Fillings choose_fillings(const PlatformConfig& config, const Options& options) {
  Fillings fillings;
  Implementation for_all = Implementation::Model;
  for (const Implementation implementation : {Implementation::Rtl, Implementation::Lockstep}) {
    const bool is_rtl = implementation == Implementation::Rtl;
    for (const std::string& request : is_rtl ? options.rtl : options.lockstep) {
      try {
        if (request != "all") {
          choose_named(request, implementation, config, fillings);
        } else if (for_all == Implementation::Rtl && !is_rtl) {
          throw InputError("--rtl all is given too; choose one");
        } else {
          for_all = implementation;
        }
      } catch (const InputError& error) {
        throw InputError(
            fmt::format("--{} {}: {}", name_of(implementation), printable(request), error.what()));
      }
    }
  }
  for (const Section& section : config.sections()) {
    if (section.block == nullptr || !section.enabled()) continue;
    fillings.try_emplace(section.name, Filling{for_all, Bundle::plugins().path_of(section.name)});
  }
  if (for_all != Implementation::Model && fillings.empty()) {
    throw InputError(
        fmt::format("--{} all: platform '{}' has no block with RTL; use --platform pqc",
                    name_of(for_all), printable(config.name)));
  }
  return fillings;
}

}  // namespace

std::string_view name_of(Implementation implementation) {
  constexpr std::string_view kNames[] = {"model", "rtl", "lockstep"};
  return kNames[static_cast<std::size_t>(implementation)];
}

std::vector<Slot> fill_slots(const PlatformConfig& config, const Options& options) {
  std::vector<Slot> slots;
  for (const auto& [name, filling] : choose_fillings(config, options)) {
    const Section& section = config.section(name);
    slots.push_back(
        {name, filling.implementation,
         fill_slot(*section.block, section.values, filling.implementation, filling.plugin)});
  }
  return slots;
}

}  // namespace pqvp
