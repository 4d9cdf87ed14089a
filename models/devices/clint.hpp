#pragma once

#include "models/devices/interrupt_line.hpp"
#include "models/devices/register_device.hpp"

namespace pqvp {

// The core-local interruptor of one hart: a software interrupt and a timer.
class Clint final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x10000;
  static constexpr u64 kDefaultHertz = 10'000'000;

  explicit Clint(const sc_core::sc_module_name& name, u64 hertz = kDefaultHertz);

  InterruptLine software_interrupt{"software_interrupt"};
  InterruptLine timer_interrupt{"timer_interrupt"};

  u64 mtime(const sc_core::sc_time& ahead = sc_core::SC_ZERO_TIME) const;
  void reset() override;

 private:
  u32 peek(u32 offset) const override;
  void write(u32 offset, u32 value) override;
  bool is_quiet(Access access, u32 offset) const override;
  u32 peek_at(u32 offset, const sc_core::sc_time& time) const override;
  void update_timer();
  u64 ticks_at(const sc_core::sc_time& time) const;

  // It counts `ticks_` in `period_` of the kernel's units of time, so no frequency is rounded.
  u64 ticks_;
  u64 period_ = sc_core::sc_time(1, sc_core::SC_SEC).value();
  bool msip_ = false;
  u64 mtimecmp_ = ~u64{0};
  u64 mtime_at_reset_ = 0;
  sc_core::sc_event expiry_;
};

}  // namespace pqvp
