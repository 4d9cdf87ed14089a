#pragma once

#include <string>

#include "vp/config/platform_config.hpp"

namespace pqvp {

// The addresses are those of QEMU's virt board.
inline constexpr u32 kFinisherBase = 0x00100000;
inline constexpr u32 kClintBase = 0x02000000;
inline constexpr u32 kPlicBase = 0x0c000000;
inline constexpr u32 kUartBase = 0x10000000;
inline constexpr u32 kRamBase = 0x80000000;
inline constexpr u32 kUartInterrupt = 10;

inline AddressRange ram_of(const PlatformConfig& config) {
  return {kRamBase, static_cast<u32>(config.value("ram", "size"))};
}
// In the order of their addresses.
std::vector<AddressWindow> memory_map(const PlatformConfig& config);
// One indented line for each window.
std::string describe_memory_map(const PlatformConfig& config);
// The block that an address belongs to, on the platforms that have it.
const BlockType* block_at(u32 address);

}  // namespace pqvp
