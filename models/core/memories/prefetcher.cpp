#include "models/core/memories/prefetcher.hpp"

namespace pqvp::core {

void Prefetcher::fetch(MemorySystem& memories, const Demand& demand) {
  const i64 request = next_request();
  const auto wait = static_cast<i64>(memories.serve_fetch(next_address(), demand, request));
  slots_[words_++] = last_arrival_ = request + wait + 1;
}

void Prefetcher::run_until(MemorySystem& memories, i64 cycle) {
  while (has_room() && next_request() < cycle) {
    const Demand demand = memories.fetch_demand(next_address());
    if (memories.start_of(demand, next_request(), cycle) >= cycle) return;
    fetch(memories, demand);
  }
}

i64 Prefetcher::await_head(MemorySystem& memories) {
  if (words_ == 0) fetch(memories, memories.fetch_demand(next_address()));
  return slots_[0];
}

void Prefetcher::take_head(i64 cycle) {
  slots_ = {slots_[1], cycle + 1};
  --words_;
  head_ += 4;
}

void Prefetcher::redirect(MemorySystem& memories, u32 target, i64 cycle) {
  abandon(memories, cycle);
  head_ = target & ~3U;
  words_ = 0;
}

void Prefetcher::abandon(MemorySystem& memories, i64 cycle) {
  while (has_room() && next_request() < cycle) {
    fetch(memories, memories.fetch_demand(next_address()));
  }
  head_ = 0;
  words_ = static_cast<u32>(slots_.size());
  slots_ = {cycle, cycle};
}

}  // namespace pqvp::core
