#pragma once

#include "models/devices/interrupt_line.hpp"
#include "models/devices/register_device.hpp"

namespace pqvp {

// The core-local interruptor of one hart: a software interrupt and a 10 MHz timer.
class Clint final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x10000;

  explicit Clint(const sc_core::sc_module_name& name);

  InterruptLine software_interrupt{"software_interrupt"};
  InterruptLine timer_interrupt{"timer_interrupt"};

  u64 mtime(const sc_core::sc_time& ahead = sc_core::SC_ZERO_TIME) const;

 private:
  u32 peek(u32 offset) const override;
  void write(u32 offset, u32 value) override;
  void update_timer();

  const sc_core::sc_time tick_{100, sc_core::SC_NS};
  bool msip_ = false;
  u64 mtimecmp_ = ~u64{0};
  u64 mtime_at_reset_ = 0;
  sc_core::sc_event expiry_;
};

}  // namespace pqvp
