#pragma once

#include <string>

#include "vp/config/platform_config.hpp"

namespace pqvp {

struct MemoryConfig {
  std::string name;
  AddressRange range;
  u32 wait_states = 0;
  u32 ports = 2;
  bool writable = true;
};

// A device or a mapped block.
struct DeviceConfig {
  std::string name;
  std::string type;
  AddressRange range;
  u32 interrupt = 0;  // Its source at the PLIC, or 0 if it reaches none.
};

// The enabled memories. The first is the main memory, which has the stack and the heap, and any
// cache in front of it. That is `ram`, or without it the first writable memory.
std::vector<MemoryConfig> memories_of(const PlatformConfig& config);
inline AddressRange ram_of(const PlatformConfig& config) { return memories_of(config).at(0).range; }
// The enabled ones. Of each type, the one that is named after it comes first.
std::vector<DeviceConfig> devices_of(const PlatformConfig& config);
// All the addresses that go to an instance, or would if it were enabled. Empty if it has none.
AddressRange addresses_of(const Section& section);
// Those of each enabled instance of a type.
std::vector<AddressRange> addresses_of_all(const PlatformConfig& config, std::string_view type);
// The instance that an address goes to, or else one that would get it if it were enabled, or null.
const Section* instance_at(const PlatformConfig& config, u32 address);
// Where the core starts, for firmware with that entry point.
u32 reset_address(const PlatformConfig& config, u32 entry);
bool can_run_from(const PlatformConfig& config, u32 address);

// In the order of their addresses.
std::vector<AddressWindow> memory_map(const PlatformConfig& config);
// One indented line for each window.
std::string describe_memory_map(const PlatformConfig& config);

}  // namespace pqvp
