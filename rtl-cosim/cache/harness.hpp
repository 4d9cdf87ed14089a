#pragma once

#include "models/cache/config.hpp"
#include "rtl-cosim/buses/obi/burst_ram.hpp"

namespace pqvp::cache {

// The fewest cycles for a line transfer: the lookup, a request per word, and the last response.
constexpr u32 shortest_transfer(u32 line_size) { return line_size / obi::kWordBytes + 2; }

// All of the RTL's pins except CV-X-IF. It follows the clock, whoever drives that, so RAM answers
// and the OBI checkers watch in every cycle.
class Harness final : private ClockListener {
 public:
  // The outputs as sampled before the last clock edge.
  struct Outputs {
    obi::SubordinatePins core;
    bool write_back_done = false;
  };

  // The RTL must still be in reset.
  Harness(RtlInstance& rtl, const Config& config);
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;

  void connect(MemoryTarget& ram, AddressRange addresses);
  bool ready() const { return ready_ != 0; }
  void request_write_back(bool request) { write_back_request_ = request; }
  const Outputs& last_cycle() const { return last_cycle_; }
  void check_drained() const;

  obi::SubordinatePort core;
  obi::BurstRam refill;
  obi::BurstRam evict;
  std::function<void()> on_slow_instruction;

 private:
  void before_edge() override;
  void after_edge() override;

  u32& ram_base_;
  u32& ram_size_;
  u8& write_back_request_;
  const u8& write_back_done_;
  const u8& ready_;
  const u8& slow_;
  Outputs last_cycle_;
};

}  // namespace pqvp::cache
