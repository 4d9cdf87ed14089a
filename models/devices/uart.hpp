#pragma once

#include <deque>
#include <functional>
#include <string_view>

#include "models/devices/interrupt_line.hpp"
#include "models/devices/register_device.hpp"

namespace pqvp {

// A 16550 whose line is infinitely fast: the transmitter is always empty, and a timeout is due at
// once.
class Uart final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x100;

  Uart(const sc_core::sc_module_name& name, std::function<void(char)> transmit);

  InterruptLine interrupt{"interrupt"};

  // Queues bytes on the line. They wait there until they are read, so none is ever lost to an
  // overrun or a FIFO reset.
  void receive(std::string_view bytes);
  // Marks the end of the input. Once all of it is read, the ring indicator follows OUT1.
  void end_input();
  // Input that waits on the line is not lost.
  void reset() override;
  // Replaces the function that takes each transmitted byte.
  void transmit_to(std::function<void(char)> transmit) { transmit_ = std::move(transmit); }

  // Makes every access go through the bus, for a host that looks at the UART after each.
  void watch_closely() { is_watched_ = true; }
  // The same for the bytes that it sends alone, for a host that may stop the core after one.
  void watch_output(bool watches) { is_output_watched_ = watches; }

  // The bytes that wait on the line.
  std::size_t unread() const { return line_.size(); }
  // Whether a byte that came now would raise the interrupt.
  bool awaits_input() const;
  // Running counts of the bytes that firmware has sent or taken, and of its reads of any register
  // while there was no byte to take.
  u64 bytes_moved() const { return bytes_moved_; }
  u64 empty_reads() const { return empty_reads_; }

 private:
  u32 peek(u32 offset) const override;
  void after_read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  bool is_quiet(Access access, u32 offset) const override;
  void send(u8 byte);
  void control_fifo(u8 control);
  bool is_divisor(u32 offset) const;
  bool is_looping() const;
  std::size_t bytes_to_read() const;
  u8 modem_inputs() const;
  u8 interrupt_identity() const;
  void update();

  std::function<void(char)> transmit_;
  std::deque<u8> line_;
  std::deque<u8> looped_back_;  // These are read first.
  bool has_input_ended_ = false;
  u64 bytes_moved_ = 0;
  u64 empty_reads_ = 0;
  bool is_watched_ = false;
  bool is_output_watched_ = false;
  bool has_just_sent_ = false;  // No register has been read since.
  std::array<u8, 2> divisor_{12, 0};
  u8 interrupt_enable_ = 0;
  u8 line_control_ = 0;
  u8 modem_control_ = 0;
  u8 modem_status_ = modem_inputs();
  u8 scratch_ = 0;
  u8 trigger_level_ = 1;
  bool fifo_enabled_ = false;
  bool has_overrun_ = false;
  bool transmitter_interrupt_ = false;
};

}  // namespace pqvp
