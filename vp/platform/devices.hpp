#pragma once

#include <memory>

#include "models/core/core.hpp"
#include "models/devices/plic.hpp"
#include "models/devices/trng.hpp"
#include "models/devices/uart.hpp"
#include "models/tlm/bus.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/host/host.hpp"

namespace pqvp {

// The platform's devices, on its bus and wired to its core. Each module has its instance's name.
class Devices {
 public:
  Devices(const PlatformConfig& config, Bus& bus, core::Core& core, Console& console, Host& host);

  // The first is the console.
  const std::vector<Uart*>& uarts() const { return uarts_; }
  const std::vector<Trng*>& trngs() const { return trngs_; }
  // Null if the platform has none.
  Plic* plic() const { return plic_; }
  // Wires the line to that instance's source at the PLIC, if it has one.
  void connect_interrupt(std::string_view instance, const sc_core::sc_signal_in_if<bool>& line);
  void reset();

 private:
  template <class Device, class... Arguments>
  Device& add(const Section& section, Arguments&&... arguments);
  void add_clint(const Section& section);
  void add_uart(const Section& section, Console& console);

  Bus& bus_;
  core::Core& core_;
  std::vector<DeviceConfig> configs_;
  std::vector<std::unique_ptr<RegisterDevice>> all_;
  Plic* plic_ = nullptr;
  std::vector<Uart*> uarts_;
  std::vector<Trng*> trngs_;
};

}  // namespace pqvp
