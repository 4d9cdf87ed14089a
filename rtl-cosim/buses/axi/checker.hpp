#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "rtl-cosim/buses/axi/pins.hpp"

namespace pqvp::axi {

// Watches both sides of an AXI4 or AXI4-Lite link whose subordinate answers in order, and throws
// Mismatch at the first broken rule. docs/reference/lockstep.md#protocol-checkers lists the rules.
class Checker {
 public:
  Checker(std::string block, std::string port, u32 data_bytes = 4)
      : block_(std::move(block)), port_(std::move(port)), data_bytes_(data_bytes) {}

  // Each takes the pins as they stand just before a rising edge.
  void check_reset(const Pins& pins) const;
  void check_cycle(const Pins& pins);
  // Whether a valid was high in the last cycle. If not, a cycle without any needs no check.
  bool saw_valid() const {
    return last_.aw.valid || last_.w.valid || last_.b.valid || last_.ar.valid || last_.r.valid;
  }
  // Call this at the end of the run, when nothing may still be outstanding.
  void check_drained() const;
  void reset() { *this = {block_, port_, data_bytes_}; }

 private:
  enum class Side { Manager, Subordinate };

  template <class Payload>
  void check_steady(Side side, std::string_view name, const Channel<Payload>& last,
                    const Channel<Payload>& now) const;
  void check_burst(std::string_view channel, const Address& burst) const;
  void check_response(std::string_view channel, const Response& response,
                      const std::deque<Address>& awaited) const;
  void track_read(const Channel<Response>& r);
  void match_write_data();
  [[noreturn]] void fail(Side side, std::string_view rule, std::string_view what) const;

  std::string block_;
  std::string port_;
  u32 data_bytes_;
  Pins last_;
  std::deque<Address> reads_;
  u32 beats_read_ = 0;
  std::deque<Address> writes_;   // Those that still lack data.
  std::deque<WriteData> early_;  // Data that has come ahead of its address.
  u32 beats_written_ = 0;
  std::deque<Address> completed_;  // Writes that await their response.
};

}  // namespace pqvp::axi
