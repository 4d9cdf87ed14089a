#pragma once

#include <array>

#include "models/core/memories/memory_system.hpp"

namespace pqvp::core {

// When the words of the core's two-word fetch queue arrive. It asks for the next word as soon as it
// has room and the last one has been granted. That is worked out only as far as a caller needs it,
// because a load, a store or a jump may still get in between.
class Prefetcher {
 public:
  // The address of the next word to be taken.
  u32 head() const { return head_; }

  // Makes the fetches that start before `cycle`.
  void run_until(MemorySystem& memories, i64 cycle);
  // The cycle in which the word at the head arrives.
  i64 await_head(MemorySystem& memories);
  bool has_head_by(i64 cycle) const { return words_ != 0 && slots_[0] <= cycle; }
  void take_head(i64 cycle);
  // Drops the queue. A request made before `cycle` cannot be withdrawn, so `target` waits for it.
  void redirect(MemorySystem& memories, u32 target, i64 cycle);
  // The first half of that, after which it fetches nothing until it has a target.
  void abandon(MemorySystem& memories, i64 cycle);

  // The first cycle that still matters, if no word is taken before `cycle`.
  i64 horizon(i64 cycle) const { return has_room() ? std::min(cycle, next_request()) : cycle; }
  template <class Change>
  void change_cycles(Change change) {
    for (i64& slot : slots_) slot = change(slot);
    last_arrival_ = change(last_arrival_);
  }

  bool operator==(const Prefetcher&) const = default;
  u64 hash() const { return ((head_ * u64{31} + words_) * 31 + slots_[0]) * 31 + slots_[1]; }

 private:
  bool has_room() const { return words_ < slots_.size(); }
  u32 next_address() const { return head_ + 4 * words_; }
  i64 next_request() const { return std::max(last_arrival_, slots_[words_]); }
  void fetch(MemorySystem& memories, const Demand& demand);

  u32 head_ = 0;
  u32 words_ = 0;
  // First the arrival of each word that was fetched, then the cycle from which each slot is free.
  std::array<i64, 2> slots_{};
  i64 last_arrival_ = MemorySystem::kLongAgo;
};

}  // namespace pqvp::core
