#include "vp/memory_map.hpp"

#include <fmt/core.h>

#include "models/devices/clint.hpp"
#include "models/devices/finisher.hpp"
#include "models/devices/plic.hpp"
#include "models/devices/uart.hpp"
#include "vp/host/mailbox.hpp"

namespace pqvp {

std::string describe_memory_map(const PlatformConfig& config) {
  const auto line = [](u64 base, u64 size, std::string_view what) {
    return fmt::format("  {:#010x}-{:#010x}  {}", base, base + size - 1, what);
  };
  return line(kFinisherBase, Finisher::kSize, "test finisher\n") +
         line(CORE_MAILBOX_BASE, Mailbox::kSize, "mailbox for host calls\n") +
         line(kClintBase, Clint::kSize, "CLINT, 10 MHz\n") +
         line(kPlicBase, Plic::kSize, "PLIC\n") +
         line(kUartBase, Uart::kSize, fmt::format("16550 UART, interrupt {}\n", kUartInterrupt)) +
         line(kRamBase, config.value("ram", "size"), "RAM");
}

}  // namespace pqvp
