#pragma once

#include <string>

#include "models/common/block.hpp"

namespace pqvp::csram {

// The block's counters. They come from its link, so every implementation has the same ones.
class Activity {
 public:
  explicit Activity(u32 lines) : lines_(lines) {}

  void record(Access access, u32 address, u32 wait_cycles);
  // `error` is one of CSRAM_ERROR_*, and `word` the data of a store.
  void record_error(u32 error, u32 address, u32 word);
  Counters counters() const { return counters_from(*this, DirectWindow()); }
  // `direct` supplies the counts of the accesses that bypassed the link.
  void list_counters(CounterList& list, const DirectWindow& direct) const;
  std::string error_message() const;

 private:
  struct Error {
    u32 code = 0;
    u32 address = 0;
    u32 word = 0;
  };

  u32 lines_;
  Error last_error_;
  u64 loads_ = 0;
  u64 stores_ = 0;
  u64 instructions_ = 0;
  u64 multiply_accumulates_ = 0;
  u64 errors_ = 0;
  u64 instruction_wait_cycles_ = 0;
  u64 access_wait_cycles_ = 0;
};

}  // namespace pqvp::csram
