#pragma once

#include <array>

#include "models/common/memory.hpp"
#include "models/csram/instructions.hpp"

namespace pqvp::csram {

// Tracks when instructions in flight use the array's ports, to tell when a request is granted.
class Schedule {
 public:
  // Decode, two reads and the write-back surround the execute stages.
  static constexpr u32 kMinStages = 5;
  static constexpr u32 kDefaultStages = 6;
  static constexpr u32 kMaxStages = 32;

  Schedule() = default;
  explicit Schedule(u32 stages) : stages_(stages) {}

  // Forgets the instructions in flight.
  void clear() { issued_ = decode_free_from_ = read_port_free_from_ = idle_from_ = 0; }

  // These take the cycle of the request, and return that of the grant.
  u64 grant_instruction(const Instruction& in, u32 reads, u64 cycle);
  u64 grant_access(Access access, u32 line, u64 cycle) const;

  u64 idle_from() const { return idle_from_; }

 private:
  struct Flight {
    u64 decoded = 0;  // Its last cycle in decode.
    u64 written = 0;
    std::array<u32, 3> lines{};  // a, b and d: the order in which it reads them.
    u32 reads = 0;
  };

  static bool delays(const Flight& flight, Access access, u32 line, u64 cycle);

  u32 stages_ = kDefaultStages;
  // A ring that is longer than the pipeline, so a search always ends at one that has been written.
  std::array<Flight, std::bit_ceil(kMaxStages + 2)> flights_;
  u64 issued_ = 0;
  u64 decode_free_from_ = 0;
  u64 read_port_free_from_ = 0;
  u64 idle_from_ = 0;
};

}  // namespace pqvp::csram
