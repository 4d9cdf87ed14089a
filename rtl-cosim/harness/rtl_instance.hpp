#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/types.hpp"
#include "rtl-cosim/harness/options.hpp"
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
  // Throws InputError if the file is not a plug-in for `block`. Leaves the RTL in reset, with all
  // inputs low. Messages call it `instance` if that is given.
  RtlInstance(std::string block, std::filesystem::path plugin,
              const std::vector<std::string>& plusargs = {}, const std::string& instance = "");
  ~RtlInstance();

  const std::string& block() const { return block_; }

  bool has_port(std::string_view name) const;
  // A port's storage. These throw InputError unless the port exists with that direction and width.
  template <typename T, unsigned Width = 8 * sizeof(T)>
  T& input(std::string_view name) {
    return port<T, Width>(name, plugin::Direction::Input);
  }
  template <typename T, unsigned Width = 8 * sizeof(T)>
  const T& output(std::string_view name) {
    return port<T, Width>(name, plugin::Direction::Output);
  }

  // If the options ask for waves, records them from now on, except in reset.
  void record_waves(const CosimOptions& options);

  // Lets rst_ni fall, and gives one clock edge.
  void assert_reset();
  void release_reset() { *reset_n_ = 1; }
  void pulse_reset() {
    assert_reset();
    release_reset();
  }
  // These throw Mismatch if the RTL stops, as it does on a failed assertion.
  void settle() { evaluate(0); }
  void clock_edge() {
    if (waves_ && *reset_n_ != 0) waves_->before_edge();
    for (ClockListener* listener : listeners_) listener->before_edge();
    evaluate(1);
    for (ClockListener* listener : listeners_) listener->after_edge();
  }
  // The listener must outlive the last clock edge.
  void listen(ClockListener& listener) { listeners_.push_back(&listener); }

  std::span<const plugin::StateRegister> state_registers() const {
    return {instance_->state, instance_->state_count};
  }
  // The state registers, concatenated.
  std::vector<u32> save_state() const;
  void load_state(std::span<const u32> state);
  std::size_t state_words() const;

  // Throws the InputError for a plug-in that does not fit.
  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  template <typename T, unsigned Width>
  T& port(std::string_view name, plugin::Direction direction) {
    static_assert(Width <= 8 * sizeof(T) && (sizeof(T) == 1 || Width > 4 * sizeof(T)));
    return *static_cast<T*>(find_port(name, direction, Width));
  }
  void* find_port(std::string_view name, plugin::Direction direction, unsigned width) const;
  const plugin::Api* open(const std::vector<std::string>& plusargs) const;
  std::optional<std::string> close_waves();
  void evaluate(u8 clock);

  std::string type_;
  std::string block_;
  std::filesystem::path plugin_;
  const plugin::Api* api_;
  std::unique_ptr<plugin::Instance, void (*)(plugin::Instance*)> instance_;
  u8* clock_ = nullptr;
  u8* reset_n_ = nullptr;
  std::vector<ClockListener*> listeners_;
  std::unique_ptr<WaveRecorder> waves_;
};

}  // namespace pqvp
