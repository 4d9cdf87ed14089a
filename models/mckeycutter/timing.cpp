#include "models/mckeycutter/timing.hpp"

#include <algorithm>

#include "models/common/keccak.hpp"

namespace pqvp::mckeycutter {
namespace {

constexpr u32 kVector = 32;
constexpr u32 kShortestPass = 32;

constexpr u32 divide_up(u32 a, u32 b) { return (a + b - 1) / b; }

u64 expansion_cycles(const Parameters& set) {
  const u32 steps = divide_up(set.n, 32) + set.q() + set.t + 8;
  return 1 + divide_up(set.expansion_bytes(), kShake256Rate) * kKeccakRounds + steps;
}

u64 powers_cycles(const Parameters& set) {
  const u32 halves = divide_up(set.t, 64);
  return set.t * set.t + (set.t - 1) * (9 * halves * halves + 1 + divide_up(set.t, 16));
}

u64 elimination_cycles(const Parameters& set) {
  u32 cycles = 2;
  for (u32 pivot = 0; pivot < set.t; ++pivot) {
    cycles += set.t + set.m + (set.t / kVector - pivot / kVector + 1) * (set.t + 2);
  }
  return cycles;
}

u64 fft_cycles(const Parameters& set) {
  const auto levels = static_cast<u32>(std::bit_width(set.t));
  const u32 twists = levels * ((1U << levels) / kVector + 2);
  return 3 + twists + levels * (levels - 1) / 2 + levels * set.q() / (2 * kVector);
}

}  // namespace

u64 part_a_cycles(const Parameters& set) {
  return expansion_cycles(set) +
         std::max(sort_cycles(set.q(), set.m),
                  powers_cycles(set) + elimination_cycles(set) + fft_cycles(set));
}

u64 handover_cycles(const Parameters& set) { return set.q() + 13; }

u64 sort_cycles(u32 words, u32 run_bits) {
  const u32 padded = divide_up(words, 1U << run_bits) << run_bits;
  return u64{run_bits - 1} * std::max(padded / 4, kShortestPass) + 11;
}

// A cycle for each word of the deepest memory, which holds a line's instructions for the largest
// set.
u64 wipe_cycles(ArrayShape shape) {
  constexpr u64 kMostRows = 1664;
  return (kMostRows + shape.size - 1) / shape.size * kMostRows;
}

ColumnBlocks::ColumnBlocks(const Parameters& set, ArrayShape shape, u64 start)
    : rows_(set.rows()),
      row_bytes_(set.row_bytes()),
      left_columns_(divide_up(rows_, kVector) * kVector),
      shape_(shape),
      count_(divide_up(left_columns_ + set.n - rows_, shape.size)),
      imported_(start + shape.size / kVector + 2) {
  begin();
}

AddressRange ColumnBlocks::share() const {
  const auto first_byte = [this](u32 block) {
    return std::min((std::max(block * shape_.size, left_columns_) - left_columns_) / 8, row_bytes_);
  };
  return {first_byte(block_), first_byte(block_ + 1) - first_byte(block_)};
}

void ColumnBlocks::finish(u64 cycle) {
  free_[block_++ % 2] = cycle;
  begin();
}

void ColumnBlocks::begin() {
  const u32 passes = std::min(block_ + 1, divide_up(rows_, shape_.size));
  imported_ = std::max(imported_, free_[block_ % 2]) + rows_;
  computed_ = std::max(computed_, imported_) + u64{passes} * rows_;
  ready_ = std::max(computed_ + shape_.size + shape_.stages + 1, free_[(block_ + 1) % 2]);
}

}  // namespace pqvp::mckeycutter
