#pragma once

#include <deque>
#include <map>
#include <vector>

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

// Times the engines' superblocks where memories are slow or shared. Their cost then depends on the
// fetch queue and the instruction cache, so a superblock pays only its worst case on entry. At each
// exit and each callout, this works out the stretch of code since the last one, and remembers the
// answer for the next time that the stretch begins in the same state.
class Retimer {
 public:
  Retimer(Context& context, FrontEnd& front_end)
      : context_(context), front_end_(front_end), memories_(front_end.memories()) {}

  // Between these two, the hart's totals, its pipeline and its front end are out of date.
  void begin_slice();
  void end_slice();

  // The engine is leaving by `engine.checkpoint`. Returns the true budget.
  static i64 leave(u32 /*unused*/, u32 /*unused*/, Context& context);
  // The instruction after `engine.checkpoint` needs a callout. Returns the cycle in which it
  // starts.
  u64 reach_callout();
  // How that callout went. The stall is on top of the demand's wait.
  void note_outcome(const Demand& demand, u32 stall) { start_.outcome = {demand, stall, true}; }
  // Both of these, for an offload that has just been done.
  void note_offload(u32 stall);

  MemorySystem& memories() { return memories_; }
  bool is_full() const { return std::max(stretches_.size(), snapshots_.size()) > kMaxStretches; }
  // Call this between slices, when the superblocks are dropped.
  void clear();

 private:
  static constexpr std::size_t kMaxStretches = 100'000;
  static constexpr std::size_t kMaxStretchesToAnExit = 64;

  // The timing's whole state, with cycles counted from the next instruction's.
  struct Snapshot {
    FrontEnd::State front_end;
    u32 pipeline = 0;
    std::vector<MemorySystem::Port> ports;

    auto operator<=>(const Snapshot&) const = default;
  };
  struct Outcome {
    Demand demand;
    u32 stall = 0;
    bool is_known = false;  // If not, it is a load or store that hit the main window, or neither.

    bool operator==(const Outcome&) const = default;
  };
  // All that a stretch depends on, beside its end and the instruction cache.
  struct Start {
    u32 snapshot = 0;
    u8 position = 0;
    bool ends_in_callout = false;
    Outcome outcome;  // Of the first instruction.

    bool operator==(const Start&) const = default;
  };
  struct Stretch {
    Start start;
    u32 next_snapshot = 0;
    u64 cache_version = 0;  // The instruction cache met `expects` at this version.
    u64 uses = 0;           // In this slice.
    std::vector<u32> fills;
    Totals cost;
    std::vector<MemorySystem::LookUp> expects;
    std::vector<std::pair<u32, u64>> counts;  // What it adds to the memories' counts.
  };

  void pass(Exit& exit, bool ends_in_callout);
  bool fits_cache(Stretch& stretch);
  void record(Exit& exit);
  void replay(const Exit& exit, Pipeline& pipeline, Totals& totals);
  u64 replay_work(const Instruction& in, const Outcome& outcome, Totals& totals);
  void keep_look_ups(Stretch& stretch);
  u32 take_snapshot(Pipeline pipeline);
  Pipeline restore_snapshot();

  Context& context_;
  FrontEnd& front_end_;
  MemorySystem& memories_;
  u64 now_ = 0;
  Start start_;  // Of the stretch that is running.

  std::map<Snapshot, u32> snapshot_numbers_;
  std::vector<const Snapshot*> snapshots_;
  std::deque<Stretch> stretches_;
  // Indexed by Exit::stretches, whose 0 means none yet. The last one used comes first.
  std::vector<std::vector<Stretch*>> by_exit_{1};
  std::vector<Stretch*> used_;

  // Kept between calls only so that their memory is reused.
  Snapshot scratch_;
  std::vector<MemorySystem::LookUp> look_ups_;
  std::vector<u64> counts_before_;
};

}  // namespace pqvp::core
