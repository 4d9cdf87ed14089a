#pragma once

#include <functional>
#include <memory>

#include "rtl-cosim/harness/rtl_instance.hpp"

namespace pqvp {

// The clock of RTL that can work by itself. It runs while `busy_o` is high, or always if there is
// no such port. Everything that clocks throws Mismatch if the RTL hangs or breaks a rule.
class OwnClock {
 public:
  // The RTL must still be in reset.
  OwnClock(std::unique_ptr<RtlInstance> rtl, CosimOptions options);
  OwnClock(const OwnClock&) = delete;
  OwnClock& operator=(const OwnClock&) = delete;
  virtual ~OwnClock() = default;

  RtlInstance& rtl() const { return *rtl_; }
  // Ends the reset, and starts the waves at cycle 0. Call it once the straps are set.
  void start();
  // Resets the RTL, whatever it is doing.
  void reset();
  // Clocks the RTL until it is idle, without advancing the platform's time.
  void drain() { idle_until(kNever); }
  // Runs the cycles before `cycle`, or until the RTL is idle. It is for RTL with long jobs of its
  // own, so the caller must watch for hangs.
  void run_until(u64 cycle);

  bool runs_freely() const { return runs_freely_; }
  bool has_work() const { return busy_ != 0 || now() < awake_until_ || is_answering(); }
  // The next cycle to be clocked.
  u64 now() const { return rtl_->cycle; }
  // Moves the clock there without running it. The RTL lags if it went idle, and may lead after a
  // drain or a slow bus error.
  void skip_to(u64 cycle);
  // Keeps the clock running for `trailing_cycles` from now.
  void stay_awake() { awake_until_ = now() + trailing_cycles; }

  // If set, it drives the RTL's other inputs at the start of each cycle.
  std::function<void()> before_cycle;
  // How long the clock runs on after a transfer, and after `busy_o` has fallen.
  u64 trailing_cycles = 0;
  // Whether the work that follows a reset, such as clearing a memory, takes no simulated time.
  bool drains_after_reset = true;

 protected:
  void clock() {
    if (before_cycle) before_cycle();
    run_cycle();
  }
  // Clocks while the condition is false. `complaint` says what is wrong if that takes too long.
  template <typename Condition>
  void clock_until(std::string_view complaint, Condition done) {
    Watchdog watchdog = rtl_->watchdog();
    for (const u64 first = now(); !done(); clock()) {
      if (watchdog.expires()) rtl_->hang("it " + std::string(complaint), now() - first);
    }
  }
  void idle_until(u64 cycle);
  const CosimOptions& options() const { return options_; }

 private:
  // Settles the RTL, checks its pins, and gives the clock edge.
  virtual void run_cycle() = 0;
  // Whether the last response is still on the pins.
  virtual bool is_answering() const { return false; }
  virtual void reset_bus() {}
  void follow_region();

  // The RTL lags behind the platform between calls, so its waves use its own cycle count. The
  // recorder refers to this window until the RTL is destroyed.
  WaveWindow wave_window_;
  CosimOptions options_;
  std::unique_ptr<RtlInstance> rtl_;
  static constexpr u8 kAlways = 1;
  bool runs_freely_ = !rtl_->has_port("busy_o");
  const u8& busy_ = runs_freely_ ? kAlways : rtl_->output<u8, 1>("busy_o");
  u64 awake_until_ = 0;
};

}  // namespace pqvp
