#pragma once

#include <pqvp/encodings/mckeycutter.h>

#include <memory>

#include "models/common/memory.hpp"
#include "models/mckeycutter/activity.hpp"
#include "models/mckeycutter/timing.hpp"

namespace pqvp::mckeycutter {

// What firmware has asked for: the command, and the registers from SET on.
struct Request {
  u32 command = 0;
  u32 set = 0;
  u32 source = 0;
  u32 destination = 0;
  u32 public_key = 0;
  u32 count = 0;
  u32 seeds = 0;
  u32 run_bits = 0;

  u32 kind() const { return command & ~MCKEYCUTTER_COMMAND_MEASURE; }
  bool only_measures() const { return (command & MCKEYCUTTER_COMMAND_MEASURE) != 0; }
  bool is_batch() const { return kind() == MCKEYCUTTER_COMMAND_BATCH; }
  bool needs_key_generator() const {
    return is_batch() || kind() == MCKEYCUTTER_COMMAND_KEY || command == MCKEYCUTTER_COMMAND_SECRET;
  }
  u32 record_bytes() const { return MCKEYCUTTER_RECORD_PERMUTATION + 2 * kSets[set].q(); }
  // The first MCKEYCUTTER_CAUSE_* that applies, or 0.
  u32 defect(AddressRange ram) const;
};

// A running job. Each step is one short DMA burst, so that the core sees memory change at the right
// time.
class Job {
 public:
  virtual ~Job() = default;

  // The cycle of the next step or, if none is left, the cycle at which the last one ended.
  u64 due() const { return due_; }
  bool has_steps() const { return has_steps_; }
  virtual void step() = 0;

  const JobRecord& record() const { return record_; }
  // A failed read gives zeros and a failed write is lost. The job goes on to its end.
  bool has_met_bus_error() const { return has_met_bus_error_; }

 protected:
  static constexpr u32 kBurstBytes = 64;

  Job(const Request& request, MemoryTarget& ram, u64 start)
      : request_(request), due_(start), record_{request.command, request.count}, ram_(ram) {}

  // Returns the cycles that it takes.
  u64 move(Access access, u32 address, std::span<u8> data);
  // Moves the next burst of `data` from `done` on, and returns whether that was the last.
  bool move_burst(Access access, u32 address, std::span<u8> data, u32& done);

  Request request_;
  u64 due_;
  bool has_steps_ = true;
  JobRecord record_;

 private:
  MemoryTarget& ram_;
  bool has_met_bus_error_ = false;
};

std::unique_ptr<Job> start_sort(const Request& request, MemoryTarget& ram, u64 start);
std::unique_ptr<Job> start_wipe(const Request& request, MemoryTarget& ram, u64 end);
std::unique_ptr<Job> start_keys(const Request& request, MemoryTarget& ram, u64 start,
                                ArrayShape shape);

}  // namespace pqvp::mckeycutter
