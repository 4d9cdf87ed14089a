#pragma once

#include <unordered_map>
#include <vector>

#include "models/common/zeroed_array.hpp"
#include "models/core/engine/fetch_pattern.hpp"
#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

// What the code up to an exit or a callout has cost, from one state of the timing. A state is a
// number: the version of the instruction cache in its upper half, and all else in the lower.
struct alignas(64) Stretch {
  using Count = std::pair<u64*, u64>;  // A total, and what is added to it.

  // Where `engine.timing_state` and `engine.outcomes` equal these two, translated code applies the
  // next three by itself.
  u64 state = 0;
  u64 outcomes = 0;
  u64 next_state = 0;
  i64 refund = 0;  // Of the worst case that the superblock has paid.
  EventCounts events;

  const Exit* exit = nullptr;
  Stretch* older = nullptr;  // The one recorded before it in the same superblock.
  Stretch* other = nullptr;  // The next in its bucket, in which the last one used comes first.
  FetchPattern fetches;
  std::span<const Count> other_counts;  // See Retimer::count.
};

// Times the engines' superblocks where memories are slow or shared. Their cost then depends on the
// fetch queue and the instruction cache, so a superblock pays only its worst case on entry. At each
// exit and each callout, this works out the stretch of code since the last one, and remembers the
// answer for the next time that the stretch begins in the same state.
class Retimer {
 public:
  // How many bits of `engine.outcomes` the steps may use.
  static constexpr u8 kOutcomeBits = 63;
  // Translated code finds a stretch's bucket as bucket_of() does.
  static constexpr int kBucketBits = 17;
  static constexpr i32 kOutcomeSpread = 0x2545f491;
  static constexpr u64 kHashFactor = 0x9e3779b97f4a7c15;

  Retimer(Context& context, FrontEnd& front_end)
      : context_(context), front_end_(front_end), memories_(front_end.memories()) {}

  // Between these two, the hart's totals, its pipeline and its front end are out of date. The
  // second needs the slice's cycles and events in the totals.
  void begin_slice();
  void end_slice();

  static constexpr u32 kStallsIndices = 64;
  static u32 stalls_index(u64 outcomes) { return (outcomes + (outcomes >> 5)) % kStallsIndices; }
  // Gives an exit first stretches that fit no state, so that translated code can look at them.
  void prepare(Exit& exit);
  Stretch* const* buckets() const { return buckets_.data(); }
  // The engine is leaving by `exit`. This is a callout, and makes the budget true.
  static void leave(Exit* exit, u32 /*unused*/, Context& context);

  // A step needs a callout. After this, the budget is true up to the step before it.
  void reach_callout(const Step& step);
  // The cycles in which it then starts and makes its request, given the one that the budget says.
  std::pair<u64, u64> cycles_of_callout(u64 now) const;
  // How that callout went. It has taken `wait` and `second_word` from the budget.
  void note_access(u32 address, u32 wait, u32 second_word) {
    note_outcome({memories_.data_demand(address, wait, 1 + second_word), second_word,
                  wait + second_word, true});
  }
  // All of these, for an offload that has just been done.
  void note_offload(const Step& step, u32 stall);

  MemorySystem& memories() { return memories_; }
  // Its memory is bounded, and the upper half of a state must not come round again.
  bool is_worn_out() const {
    return stretches_ + openings_.size() > kMaxRecords ||
           memories_.cache().version() - first_version_ > kMaxVersions;
  }
  // Call these between slices, when one superblock is dropped or all are.
  static void forget(const Superblock& block);
  void clear();

 private:
  static constexpr std::size_t kMaxRecords = 1'500'000;
  static constexpr u64 kMaxVersions = 4'000'000'000;
  static constexpr std::size_t kMaxBucketLength = 64;
  static constexpr u64 kEndsInCallout = u64{1} << kOutcomeBits;
  static constexpr std::size_t kSpareLanes = EventCounts().lanes.size() - kEventCount;

  struct Outcome {
    Demand demand;
    u32 stall = 0;  // On top of the demand's wait.
    u32 paid = 0;
    bool is_known = false;

    bool operator==(const Outcome&) const = default;
  };
  // How a stretch begins, with cycles counted from the next instruction's.
  struct Opening {
    FrontEnd::State front_end;
    u32 pipeline = 0;
    u8 position = 0;
    Outcome outcome;  // Of the first instruction, if that had a callout.
    std::vector<MemorySystem::Port> ports;

    bool operator==(const Opening&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Opening& opening) const;
  };
  struct Numbered {
    const Opening* opening;
    // The opening that note_outcome() last made of this one.
    Outcome last_outcome;
    u32 last_successor = 0;
  };

  Numbered& current() { return openings_[static_cast<u32>(context_.engine.timing_state)]; }
  const Opening& opening() const {
    return *openings_[static_cast<u32>(context_.engine.timing_state)].opening;
  }
  u64 state_of(u32 opening) const { return memories_.cache().version() << 32 | opening; }

  Stretch*& bucket_of(const Exit& exit, u64 outcomes) const;
  bool fits(const Stretch& stretch, const Exit& exit, u64 outcomes) const;
  void pass(Exit& exit, u64 outcomes);
  Stretch* search(const Exit& exit, u64 outcomes);
  void apply(Stretch& stretch);
  void note_outcome(const Outcome& outcome);
  Stretch& record(const Exit& exit, u64 outcomes);
  void replay(const Exit& exit, u64 outcomes, Pipeline& pipeline, Totals& totals);
  Outcome outcome_of(const Step& step, u64 outcomes) const;
  u64 replay_work(const Instruction& in, const Outcome& outcome, Totals& totals);
  void count(Stretch& stretch, u64& total, u64 amount, u64 limit);
  u32 take_opening(Pipeline pipeline, u8 position, u64 now);
  u32 number_of(const Opening& opening);
  Pipeline restore_opening(u64 now);

  Context& context_;
  FrontEnd& front_end_;
  MemorySystem& memories_;

  std::unordered_map<Opening, u32, Hash> numbers_;
  std::vector<Numbered> openings_;
  // A stretch and its data lie side by side here, which matters when there are very many.
  std::pmr::monotonic_buffer_resource memory_;
  std::size_t stretches_ = 0;
  ZeroedArray<Stretch*> buckets_{std::size_t{1} << kBucketBits};
  Stretch none_{.state = ~u64{0}};
  std::vector<u64*> lane_totals_;  // What each spare lane of the events counts.
  u64 first_version_ = 0;

  // Kept between calls only so that their memory is reused.
  Opening scratch_;
  std::vector<MemorySystem::LookUp> look_ups_;
  std::vector<u64> counts_before_;
  std::vector<Stretch::Count> other_counts_;
};

}  // namespace pqvp::core
