#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "models/common/memory.hpp"
#include "rtl-cosim/buses/obi/port.hpp"
#include "rtl-cosim/harness/stalls.hpp"

namespace pqvp::obi {

// The request for a load or store within one aligned word.
ManagerPins request_for(Access access, u32 address, std::span<const u8> data);

// Turns the calls of the memory link into cycles on a subordinate port that also has NAME_err_o.
// It owns the clock, which runs only for a transfer, its response, and while `busy_o` is high.
// Everything that clocks throws Mismatch if the RTL hangs or breaks a rule.
class Transactor {
 public:
  // The RTL must still be in reset.
  Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& port, CosimOptions options);
  Transactor(const Transactor&) = delete;
  Transactor& operator=(const Transactor&) = delete;

  RtlInstance& rtl() { return *rtl_; }
  // Call it once the straps are set. Ends the reset, drains, and starts the waves.
  void start();

  // As MemoryTarget::transfer. The response is still on the pins afterwards.
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle);
  // Clocks the RTL until it is idle, without advancing the platform's time.
  void drain();
  void finish();
  // Resets the RTL, whatever it is doing.
  void reset();

  // Runs the cycles before `cycle`, or until the RTL is idle. It is for RTL with long jobs of its
  // own, so the caller must watch for hangs.
  void run_until(u64 cycle);
  // The next cycle to be clocked.
  u64 now() const { return now_; }
  // If set, it drives the RTL's other inputs at the start of each cycle.
  std::function<void()> before_cycle;

 private:
  bool has_work() const { return busy_ != 0 || port_.sample().rvalid; }
  void follow_region();
  void idle_until(u64 cycle);
  void stall_request(const ManagerPins& request);
  // Returns whether gnt was high.
  bool clock();
  template <typename Condition>
  void clock_until(std::string_view complaint, Condition done);

  // The RTL lags behind the platform between calls, so its waves use this cycle count instead. The
  // recorder refers to both members until the RTL is destroyed.
  u64 now_ = 0;
  WaveWindow wave_window_;

  CosimOptions options_;
  std::unique_ptr<RtlInstance> rtl_;
  SubordinatePort port_;
  const u8& error_;
  const u8& busy_;
  Stalls stalls_;
};

}  // namespace pqvp::obi
