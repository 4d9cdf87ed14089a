#include "vp/report/vacancy.hpp"

#include <fmt/format.h>

#include "vp/config/memory_map.hpp"

namespace pqvp {

std::string explain_vacancy(const PlatformConfig& config, u32 address) {
  const PlatformConfig defaults;
  const Section* const usual = instance_at(defaults, address);
  if (usual != nullptr && usual->type->size != 0) {
    if (const auto moved = config.instances_of(usual->type->name); !moved.empty()) {
      return fmt::format(
          "Nothing is mapped there: this platform has {} at {:#010x}. Build the firmware for it, "
          "with PLATFORM in CMake or with `pqvp sdk`.",
          moved.front()->name, addresses_of(*moved.front()).base);
    }
  }
  if (const Section* const absent = instance_at(config, address)) {
    return fmt::format("It is an address of {}, but {}.", absent->name,
                       config.explain_absence(absent->name));
  }
  return "Nothing is mapped there. The memory map is\n" + describe_memory_map(config);
}

}  // namespace pqvp
