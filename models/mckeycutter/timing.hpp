#pragma once

#include "models/mckeycutter/parameters.hpp"

// How long each step takes, as docs/reference/blocks/mckeycutter.md gives it.
namespace pqvp::mckeycutter {

struct ArrayShape {
  u32 size = 0;
  u32 stages = 0;
};

// From a job's start to its first step, and from its last step to its end.
inline constexpr u64 kStartCycles = 1;
inline constexpr u64 kEndCycles = 2;
// The DMA's fixed latencies, on top of one cycle for each word.
inline constexpr u64 kSeedCycles = 4;
inline constexpr u64 kRecordCycles = 2;
inline constexpr u64 kSortMoveCycles = 5;
// The wipe of a block that has only its sorter: two banks of four lanes, behind four pipeline
// stages.
inline constexpr u64 kSorterWipeCycles = 2 * 8192 / 4 + 4;

u64 part_a_cycles(const Parameters& set);
u64 handover_cycles(const Parameters& set);
u64 sort_cycles(u32 words, u32 run_bits);
u64 wipe_cycles(ArrayShape shape);

// The column blocks on their way through the systemizer's two memories.
class ColumnBlocks {
 public:
  ColumnBlocks() = default;
  ColumnBlocks(const Parameters& set, ArrayShape shape, u64 start);

  bool are_done() const { return block_ == count_; }
  u32 block() const { return block_; }
  // The bytes of each row of the key that the block holds.
  AddressRange share() const;
  // The cycle by which this block is drained and the previous one is done.
  u64 ready() const { return ready_; }
  u64 first_row() const { return ready_ + 1; }
  // Marks this block as done at `cycle`, and goes on to the next.
  void finish(u64 cycle);

 private:
  void begin();

  u32 rows_ = 0;
  u32 row_bytes_ = 0;
  u32 left_columns_ = 0;
  ArrayShape shape_;
  u32 count_ = 0;
  u32 block_ = 0;
  u64 imported_ = 0;
  u64 computed_ = 0;
  u64 ready_ = 0;
  std::array<u64, 2> free_{};
};

}  // namespace pqvp::mckeycutter
