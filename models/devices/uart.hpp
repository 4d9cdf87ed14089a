#pragma once

#include <deque>
#include <functional>
#include <string_view>

#include "models/devices/interrupt_line.hpp"
#include "models/devices/register_device.hpp"

namespace pqvp {

// A 16550 whose line is infinitely fast: the transmitter is always empty.
class Uart final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x100;

  Uart(const sc_core::sc_module_name& name, std::function<void(char)> transmit);

  InterruptLine interrupt{"interrupt"};

  // Queues bytes for the receiver. None is ever lost to an overrun or a FIFO reset.
  void receive(std::string_view bytes);

 private:
  u32 peek(u32 offset) const override;
  void after_read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  bool is_divisor(u32 offset) const;
  u8 interrupt_identity() const;
  void update();

  std::function<void(char)> transmit_;
  std::deque<u8> received_;
  std::array<u8, 2> divisor_{12, 0};
  u8 interrupt_enable_ = 0;
  u8 line_control_ = 0;
  u8 modem_control_ = 0x08;
  u8 scratch_ = 0;
  bool fifo_enabled_ = false;
  bool transmitter_interrupt_ = false;
};

}  // namespace pqvp
