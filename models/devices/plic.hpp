#pragma once

#include <array>
#include <bitset>

#include "models/devices/interrupt_line.hpp"
#include "models/devices/register_device.hpp"

namespace pqvp {

// The platform-level interrupt controller, with level-triggered sources and one context.
class Plic final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x600000;
  static constexpr u32 kSources = 96;  // Source 0 does not exist.

  explicit Plic(const sc_core::sc_module_name& name);

  InterruptLine interrupt{"interrupt"};

  // Call this before the simulation starts.
  void connect(u32 source, const sc_core::sc_signal_in_if<bool>& line);
  // These two raise a source from outside the platform, beside any line that it has.
  void hold(u32 source, bool level);
  void pulse(u32 source);
  // Its sources must be reset at the same time.
  void reset() override;

 private:
  using Sources = std::bitset<kSources>;

  u32 peek(u32 offset) const override;
  void after_read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  u32 most_urgent() const;
  void update();

  std::array<u8, kSources> priority_{};
  Sources level_;
  Sources held_;
  Sources pulsed_;  // These wait for their completion.
  Sources pending_;
  Sources enabled_;
  Sources claimed_;
  u8 threshold_ = 0;
};

}  // namespace pqvp
