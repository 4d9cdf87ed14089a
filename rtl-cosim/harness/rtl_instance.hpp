#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/common/block.hpp"
#include "rtl-cosim/harness/options.hpp"
#include "rtl-cosim/harness/ports.hpp"
#include "rtl-cosim/harness/stalls.hpp"
#include "rtl-cosim/harness/watchdog.hpp"
#include "rtl-cosim/harness/wave_recorder.hpp"
#include "rtl-cosim/plugin/abi.hpp"

namespace pqvp {

// Serves some of a block's pins in every cycle, whichever transactor drives the clock.
class ClockListener {
 public:
  // Called once the outputs have settled.
  virtual void before_edge() = 0;
  // Called after the edge, to drive the next cycle's inputs.
  virtual void after_edge() = 0;

 protected:
  ~ClockListener() = default;
};

// One Verilated block, loaded from a plug-in: its pins, its clock and its state. A cycle is: drive
// the inputs, settle(), read the outputs, clock_edge(). Nothing runs between calls.
class RtlInstance {
 public:
  // Throws InputError if the file is not a plug-in for `block`. An empty `block` takes any. Leaves
  // the RTL in reset, with all inputs low.
  RtlInstance(std::string block, std::filesystem::path plugin, const CosimOptions& options = {});
  ~RtlInstance();

  const std::string& block() const { return block_; }

  bool has_port(std::string_view name) const { return ports_.find(name) != nullptr; }
  PortGroup group(std::string prefix) { return {ports_, std::move(prefix)}; }
  // Call this once every port is bound.
  void require_all_renames_used() const { ports_.require_all_renames_used(); }
  // A port's storage. These throw InputError unless the port exists with that direction and width.
  template <typename T, unsigned Width = 8 * sizeof(T)>
  T& input(std::string_view name) {
    return port<T, Width>(name, plugin::Direction::Input);
  }
  template <typename T, unsigned Width = 8 * sizeof(T)>
  const T& output(std::string_view name) {
    return port<T, Width>(name, plugin::Direction::Output);
  }

  // The same for a port that the RTL need not have. An absent one is never high.
  template <typename T, unsigned Width = 8 * sizeof(T)>
  T& optional_input(std::string_view name) {
    return has_port(name) ? input<T, Width>(name) : ports_.stand_in(Width, 0).as<T>();
  }
  template <typename T, unsigned Width = 8 * sizeof(T)>
  const T& optional_output(std::string_view name) {
    return has_port(name) ? output<T, Width>(name) : ports_.stand_in(Width, 0).as<T>();
  }

  // Sets an input that tells the RTL of a setting, if it has that input. Throws InputError if the
  // value does not fit.
  void strap(std::string_view name, u32 value);

  // `stream` gives each port its own sequence.
  Stalls stalls(u32 stream) const { return {stall_seed_, stream}; }
  const Lookahead* lookahead() const { return lookahead_; }
  // The arguments are those of Watchdog, after the timeout.
  Watchdog watchdog(u64 more = 0, u64 steps = 0) const { return Watchdog(timeout_, more, steps); }
  // Throws the Mismatch for a watchdog that has expired.
  [[noreturn]] void hang(std::string_view what, u64 cycles) const;

  // If the options ask for waves, records them from now on, except in reset.
  void record_waves(const CosimOptions& options);

  // Lets rst_ni fall, and gives one clock edge.
  void assert_reset();
  void release_reset() { drive_reset(false); }
  void pulse_reset() {
    assert_reset();
    release_reset();
  }
  // These throw Mismatch if the RTL stops, as it does on a failed assertion.
  void settle() { evaluate(0); }
  void clock_edge() {
    if (waves_ && !is_in_reset_) waves_->before_edge();
    for (ClockListener* listener : listeners_) listener->before_edge();
    evaluate(1);
    ++cycle;
    for (ClockListener* listener : listeners_) listener->after_edge();
  }
  u64 cycle = 0;  // Counts the clock edges. Whoever owns the clock may set it.
  // The listener must outlive the last clock edge.
  void listen(ClockListener& listener) { listeners_.push_back(&listener); }

  std::span<const plugin::StateRegister> state_registers() const {
    return {instance_->state, instance_->state_count};
  }
  // Whoever writes to one of those must call this before the next evaluation.
  void note_state_written() { evaluate_ = api_->evaluate; }
  // The state registers, concatenated.
  std::vector<u32> save_state() const;
  void load_state(std::span<const u32> state);
  std::size_t state_words() const;
  bool has_state() const { return instance_->state_count != 0; }
  StateAccess state_access() const { return has_state() ? StateAccess::Direct : StateAccess::None; }

  // Throws the InputError for a plug-in that does not fit.
  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  template <typename T, unsigned Width>
  T& port(std::string_view name, plugin::Direction direction) {
    static_assert(Width <= 8 * sizeof(T) && (sizeof(T) == 1 || Width > 4 * sizeof(T)));
    return ports_.require(name, direction, {Width}).template as<T>();
  }
  const plugin::Api* open(const CosimOptions& options);
  void require_parameters(void* library, const std::vector<std::string>& wanted) const;
  plugin::Instance* create() const;
  u8* find_wire(std::initializer_list<std::string_view> names, const std::string& prefix);
  void drive_reset(bool asserted) {
    is_in_reset_ = asserted;
    *reset_ = asserted == resets_when_high_;
  }
  std::optional<std::string> close_waves();
  void evaluate(u8 clock) {
    *clock_ = clock;
    const char* failure = std::exchange(evaluate_, evaluate_pins_)(instance_.get());
    if (waves_ && clock != 0 && !is_in_reset_) waves_->after_edge();
    if (failure != nullptr) stop(failure);
  }
  [[noreturn]] void stop(const char* reason) const;

  std::string type_;
  std::string block_;
  std::filesystem::path plugin_;
  plugin::PinsHook* evaluate_pins_ = nullptr;
  const plugin::Api* api_;
  plugin::PinsHook* evaluate_ = api_->evaluate;  // For the next evaluation.
  std::unique_ptr<plugin::Instance, void (*)(plugin::Instance*)> instance_;
  mutable Ports ports_;  // It notes which renames are used.
  std::optional<u32> stall_seed_;
  const Lookahead* lookahead_;
  u64 timeout_;
  u8* clock_ = nullptr;
  u8* reset_ = nullptr;
  bool resets_when_high_ = false;
  bool is_in_reset_ = false;
  std::vector<ClockListener*> listeners_;
  std::unique_ptr<WaveRecorder> waves_;
  WaveFile* wave_file_ = nullptr;
};

}  // namespace pqvp
