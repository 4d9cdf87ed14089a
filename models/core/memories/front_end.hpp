#pragma once

#include <functional>
#include <limits>

#include "models/core/hart/timing.hpp"
#include "models/core/memories/prefetcher.hpp"

namespace pqvp::core {

// What slow or shared memories add to the core's Timing, which takes every word to be there at
// once. It follows each instruction through the stages IF and ID, beside the prefetcher.
class FrontEnd {
 public:
  static constexpr i64 kNoJump = std::numeric_limits<i64>::max();

  // The cycles are those of the last instruction that has begun.
  struct State {
    Prefetcher prefetcher;
    i64 issued = -3;       // It left ID, and the next instruction had its first chance to enter.
    i64 started = -1;      // Its first cycle in EX.
    i64 jumped = kNoJump;  // It redirected the fetch from ID.
    u32 frozen = 0;  // For so many cycles after EX, all stages waited for a coprocessor's result.
    bool has_moved_data = false;
    bool is_next_in_id = false;
    // An empty ID still decodes its last instruction, so such a load stalls it on its own result.
    bool loads_own_base = false;

    // Moves all cycles by `distance`. Those that can no longer matter become one and the same, so
    // that two states with the same future are equal.
    void rebase(i64 distance, std::vector<MemorySystem::Port>& ports);
    bool operator==(const State&) const = default;
  };

  // `is_compressed_at` looks at code that has yet to run.
  FrontEnd(MemorySystem& memories, std::function<bool(u32 pc)> is_compressed_at)
      : memories_(memories), is_compressed_at_(std::move(is_compressed_at)) {}

  // Call this before Timing::charge; a second call does nothing. It adds the cycles for which `in`
  // is late, and drops from the pipeline the hazards that have passed meanwhile.
  void begin(const Instruction& in, u32 pc, Pipeline& pipeline, Totals& totals);
  // For each access by that instruction, first requested in `cycle`. Returns its whole wait.
  u64 move_data(const Demand& demand, u64 cycle);
  // For its offload, whose result comes `stall` cycles late. Returns the further wait for a port.
  u64 offload(const Demand& demand, u64 stall);

  // After a jump or a taken branch that ends before `cycle`. The state is then the same wherever
  // the jump was, unless a fetch or a port is still busy.
  void abandon_path(u64 cycle);

  // The most cycles that `in` can add to a run of instructions, beside its waits for anything but a
  // memory. Any run may take `worst_overlap` more, for fetches of the code on either side of it.
  u32 worst_case(const Instruction& in, u32 pc, bool is_first) const;
  u32 worst_overlap() const;

  MemorySystem& memories() { return memories_; }
  State& state() { return state_; }
  // For when something else, such as RTL, has run the hart up to `cycle`.
  void restart(u64 cycle);

 private:
  i64 enter_id(const Instruction& in, u32 pc, const Pipeline& pipeline, i64 now);
  i64 jump_cycle(const Instruction& in, const Pipeline& pipeline, i64 in_id) const;
  void look_ahead(u32 next_pc);

  MemorySystem& memories_;
  std::function<bool(u32)> is_compressed_at_;
  State state_;
};

}  // namespace pqvp::core
