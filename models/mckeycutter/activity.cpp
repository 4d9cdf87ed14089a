#include "models/mckeycutter/activity.hpp"

#include <pqvp/encodings/mckeycutter.h>

namespace pqvp::mckeycutter {

void Activity::record(const JobRecord& job) {
  constexpr u64 kSeedWords = MCKEYCUTTER_SEED_BYTES / 4;
  ++jobs_;
  keys_ += job.keys;
  attempts_ += job.attempts;
  dma_writes_ += job.dma_writes;
  busy_cycles_ += job.cycles;
  switch (job.command & ~MCKEYCUTTER_COMMAND_MEASURE) {
    case MCKEYCUTTER_COMMAND_SORT:
      ++sorts_;
      sort_cycles_ += job.cycles;
      dma_reads_ += job.words;
      break;
    case MCKEYCUTTER_COMMAND_BATCH: dma_reads_ += kSeedWords * job.attempts; break;
    case MCKEYCUTTER_COMMAND_WIPE: break;
    default: dma_reads_ += kSeedWords;
  }
}

void Activity::list_counters(CounterList& list) const {
  list.add("jobs", jobs_);
  list.add("keys", keys_);
  list.add("attempts", attempts_);
  list.add("sorts", sorts_);
  list.add("dma_reads", dma_reads_);
  list.add("dma_writes", dma_writes_);
  list.add("busy_cycles", busy_cycles_);
  list.add("sort_cycles", sort_cycles_);
}

}  // namespace pqvp::mckeycutter
