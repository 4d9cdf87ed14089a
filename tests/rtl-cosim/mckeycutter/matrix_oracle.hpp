#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "models/verification/dice.hpp"
#include "tests/rtl-cosim/mckeycutter/field_oracle.hpp"

// Steps 2.4 and 2.5 of key generation, as plainly as they can be written.
namespace pqvp::test::mckeycutter {

struct Matrix {
  using Row = std::bitset<8192>;

  // The left square's size once it is padded with zero columns, as the systemizer takes it.
  u32 padded_square() const { return (height() + 31) / 32 * 32; }
  u32 blocks(u32 size) const { return (padded_square() + key_columns() + size - 1) / size; }
  std::vector<u32> block_row(u32 size, u32 block, u32 row) const;

  u32 height() const { return static_cast<u32>(rows.size()); }
  u32 key_columns() const { return width - height(); }

  u32 width = 0;
  std::vector<Row> rows;
};

// What the handover brings: pi, and nonzero values that stand for g's.
struct Handover {
  Handover(const Set& set, Dice& random);

  std::vector<u32> indices;
  std::vector<u32> values;
};

Matrix parity_check_matrix(const Set& set, const Handover& handover);

using Key = std::vector<u8>;

// T in the standard encoding, or nothing if the left square is singular.
std::optional<Key> public_key(Matrix matrix);

}  // namespace pqvp::test::mckeycutter
