#include "vp/config/memory_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "vp/config/values.hpp"

namespace pqvp {
namespace {

u32 setting_of(const Section& section, std::string_view key) {
  const auto found = section.values.find(key);
  return found == section.values.end() || found->second == kUnset ? 0
                                                                  : static_cast<u32>(found->second);
}

AddressWindow window_of(const MemoryConfig& memory) {
  std::string what = memory.name == kRamName ? "RAM" : memory.name + ": memory";
  if (!memory.writable) what += ", read-only";
  if (memory.wait_states != 0) {
    what +=
        fmt::format(", {} wait state{}", memory.wait_states, memory.wait_states == 1 ? "" : "s");
  }
  if (memory.ports == 1) what += ", one port";
  return {memory.range, what, true};
}

std::vector<AddressWindow> windows_of(const DeviceConfig& device, const Section& section) {
  std::vector<AddressWindow> windows = {{device.range, section.type->summary}};
  if (section.block != nullptr) {
    windows = section.block->windows(section.values);
    const u32 distance = device.range.base - section.block->addresses.base;
    for (AddressWindow& window : windows) window.range.base += distance;
  }
  for (AddressWindow& window : windows) {
    if (device.name != device.type) window.what = device.name + ": " + window.what;
  }
  std::string& first = windows.front().what;
  for (const SettingSpec& spec : section.specs) {
    if (spec.unit == Unit::Hertz) first += ", " + format_value(spec, section.values.at(spec.key));
  }
  if (device.interrupt != 0) first += fmt::format(", interrupt {}", device.interrupt);
  return windows;
}

}  // namespace

AddressRange addresses_of(const Section& section) {
  const bool states_size =
      section.type->kind == InstanceType::Kind::Memory || section.type->name == kPeripheralType;
  return {setting_of(section, "address"),
          states_size ? setting_of(section, "size") : section.type->size};
}

std::vector<AddressRange> addresses_of_all(const PlatformConfig& config, std::string_view type) {
  std::vector<AddressRange> ranges;
  for (const Section* section : config.instances_of(type)) ranges.push_back(addresses_of(*section));
  return ranges;
}

const Section* instance_at(const PlatformConfig& config, u32 address) {
  const Section* absent = nullptr;
  for (const Section& section : config.sections()) {
    if (!addresses_of(section).contains(address, 1)) continue;
    if (section.enabled()) return &section;
    absent = &section;
  }
  return absent;
}

u32 reset_address(const PlatformConfig& config, u32 entry) {
  const u64 reset = config.value("core", "reset");
  return reset == kUnset ? entry : static_cast<u32>(reset);
}

bool can_run_from(const PlatformConfig& config, u32 address) {
  return std::ranges::any_of(memories_of(config), [address](const MemoryConfig& memory) {
    return memory.range.contains(address, 2);
  });
}

std::vector<MemoryConfig> memories_of(const PlatformConfig& config) {
  std::vector<MemoryConfig> memories;
  for (const Section* section : config.instances_of(kMemoryType)) {
    memories.push_back({section->name, addresses_of(*section), setting_of(*section, "wait_states"),
                        setting_of(*section, "ports"), setting_of(*section, "writable") != 0});
  }
  const auto main = std::ranges::find_if(memories, [](const MemoryConfig& memory) {
    return memory.name == kRamName || memory.writable;
  });
  if (main != memories.end()) std::rotate(memories.begin(), main, main + 1);
  return memories;
}

std::vector<DeviceConfig> devices_of(const PlatformConfig& config) {
  const bool has_plic = !config.instances_of("plic").empty();
  std::vector<DeviceConfig> devices;
  for (const Section& section : config.sections()) {
    const bool is_mapped = section.type->size != 0 || section.type->name == kPeripheralType;
    if (!is_mapped || !section.enabled()) continue;
    devices.push_back({section.name, section.type->name, addresses_of(section),
                       has_plic ? setting_of(section, "interrupt") : 0});
  }
  return devices;
}

std::vector<AddressWindow> memory_map(const PlatformConfig& config) {
  std::vector<AddressWindow> windows;
  for (const MemoryConfig& memory : memories_of(config)) windows.push_back(window_of(memory));
  for (const DeviceConfig& device : devices_of(config)) {
    std::ranges::move(windows_of(device, config.section(device.name)), std::back_inserter(windows));
  }
  std::ranges::sort(windows, {}, [](const AddressWindow& window) { return window.range.base; });
  return windows;
}

std::string describe_memory_map(const PlatformConfig& config) {
  std::string text;
  for (const auto& [range, what, is_memory] : memory_map(config)) {
    text += fmt::format("{}  {:#010x}-{:#010x}  {}", text.empty() ? "" : "\n", range.base,
                        range.base + range.size - 1, what);
  }
  return text;
}

}  // namespace pqvp
