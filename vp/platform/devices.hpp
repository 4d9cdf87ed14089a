#pragma once

#include "models/core/core.hpp"
#include "models/devices/clint.hpp"
#include "models/devices/finisher.hpp"
#include "models/devices/plic.hpp"
#include "models/devices/uart.hpp"
#include "models/tlm/bus.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/host/host.hpp"

namespace pqvp {

// The devices that every platform has, on its bus and wired to its core.
struct Devices {
  Devices(Bus& bus, core::Core& core, Console& console, Host& host)
      : uart("uart", [&console](char letter) { console.write_output({&letter, 1}); }),
        finisher("finisher", [&host](u32 code) { host.exit(code); }) {
    bus.map(kUartBase, Uart::kSize, uart.socket);
    bus.map(kClintBase, Clint::kSize, clint.socket);
    bus.map(kPlicBase, Plic::kSize, plic.socket);
    bus.map(kFinisherBase, Finisher::kSize, finisher.socket);
    plic.connect(kUartInterrupt, uart.interrupt);
    core.software_interrupt.bind(clint.software_interrupt);
    core.timer_interrupt.bind(clint.timer_interrupt);
    core.external_interrupt.bind(plic.interrupt);
    core.read_time = [this](const sc_core::sc_time& ahead) { return clint.mtime(ahead); };
  }

  Clint clint{"clint"};
  Plic plic{"plic"};
  Uart uart;
  Finisher finisher;
};

}  // namespace pqvp
