#include "vp/sdk/platform_view.hpp"

#include <algorithm>

#include "vp/config/values.hpp"

namespace pqvp {

std::string isa_of(const PlatformConfig& config) {
  const Section& core = config.section("core");
  return format_value(*std::ranges::find(core.specs, "isa", &SettingSpec::key),
                      core.values.at("isa"));
}

std::vector<std::string> names_of(const DeviceConfig& device, const PlatformConfig& config) {
  if (device.type == kPeripheralType) return {device.name};
  const bool is_first = config.instances_of(device.type).front()->name == device.name;
  if (is_first && device.name != device.type) return {device.name, device.type};
  return {device.name};
}

std::optional<AddressRange> memory_in(const DeviceConfig& device, const PlatformConfig& config) {
  for (const AddressWindow& window : memory_map(config)) {
    if (window.is_memory && device.range.contains(window.range.base, 1)) return window.range;
  }
  return std::nullopt;
}

}  // namespace pqvp
