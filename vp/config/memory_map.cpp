#include "vp/config/memory_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/devices/clint.hpp"
#include "models/devices/finisher.hpp"
#include "models/devices/plic.hpp"
#include "models/devices/uart.hpp"
#include "vp/host/mailbox.hpp"

namespace pqvp {

std::vector<AddressWindow> memory_map(const PlatformConfig& config) {
  std::vector<AddressWindow> windows = {
      {{kFinisherBase, Finisher::kSize}, "test finisher"},
      {{CORE_MAILBOX_BASE, Mailbox::kSize}, "mailbox for host calls"},
      {{kClintBase, Clint::kSize}, "CLINT, 10 MHz"},
      {{kPlicBase, Plic::kSize}, "PLIC"},
      {{kUartBase, Uart::kSize}, fmt::format("16550 UART, interrupt {}", kUartInterrupt)},
      {ram_of(config), "RAM", true}};
  for (const Section& section : config.sections()) {
    if (section.block == nullptr || !section.block->windows || !section.enabled()) continue;
    std::ranges::move(section.block->windows(section.values), std::back_inserter(windows));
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

const BlockType* block_at(u32 address) {
  const auto found = std::ranges::find_if(block_types(), [address](const BlockType& type) {
    return type.addresses.contains(address, 1);
  });
  return found == block_types().end() ? nullptr : &*found;
}

}  // namespace pqvp
