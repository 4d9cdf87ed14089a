#pragma once

#include "models/common/block.hpp"

namespace pqvp::mckeycutter {

// What a job did, as it shows on the block's links and in its registers.
struct JobRecord {
  u32 command = 0;
  u32 words = 0;  // COUNT, which matters for a sort.
  u32 keys = 0;
  u32 attempts = 0;
  u64 dma_writes = 0;
  u64 cycles = 0;  // In which BUSY was set.
};

// The block's counters, which are the same in every implementation.
class Activity {
 public:
  void record(const JobRecord& job);
  Counters counters() const { return counters_from(*this); }
  void list_counters(CounterList& list) const;

 private:
  u64 jobs_ = 0;
  u64 keys_ = 0;
  u64 attempts_ = 0;
  u64 sorts_ = 0;
  u64 dma_reads_ = 0;
  u64 dma_writes_ = 0;
  u64 busy_cycles_ = 0;
  u64 sort_cycles_ = 0;
};

inline constexpr std::string_view kRefusedAccess = "its registers take only aligned words";

}  // namespace pqvp::mckeycutter
