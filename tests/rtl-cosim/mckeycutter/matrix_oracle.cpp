#include "tests/rtl-cosim/mckeycutter/matrix_oracle.hpp"

#include <utility>

namespace pqvp::test::mckeycutter {

std::vector<u32> Matrix::block_row(u32 size, u32 block, u32 row) const {
  std::vector<u32> words(size / 32);
  for (u32 bit = 0; bit < size; ++bit) {
    u32 column = block * size + bit;
    if (column >= padded_square()) {
      column -= padded_square() - height();
    } else if (column >= height()) {
      continue;
    }
    if (column < width) words[bit / 32] |= u32{rows[row][column]} << bit % 32;
  }
  return words;
}

Handover::Handover(const Set& set, Dice& random) {
  const u32 q = 1U << set.m;
  // Every nonzero value occurs.
  for (u32 j = 0; j < q; ++j) {
    indices.push_back(j);
    values.push_back(j == 0 ? 1 : j);
    std::swap(indices[j], indices[random.below(j + 1)]);
    std::swap(values[j], values[random.below(j + 1)]);
  }
}

Matrix parity_check_matrix(const Set& set, const Handover& handover) {
  Matrix matrix{set.n, std::vector<Matrix::Row>(set.m * set.t)};
  for (u32 j = 0; j < set.n; ++j) {
    u32 alpha = 0;
    for (u32 bit = 0; bit < set.m; ++bit) alpha = alpha << 1 | (handover.indices[j] >> bit & 1);
    u32 element = inverse(set, handover.values[j]);
    for (u32 i = 0; i < set.t; ++i) {
      for (u32 bit = 0; bit < set.m; ++bit) matrix.rows[i * set.m + bit][j] = element >> bit & 1;
      element = multiply(set, element, alpha);
    }
  }
  return matrix;
}

std::optional<Key> public_key(Matrix matrix) {
  auto& rows = matrix.rows;
  const u32 height = matrix.height();
  for (u32 column = 0; column < height; ++column) {
    u32 pivot = column;
    while (pivot < height && !rows[pivot][column]) ++pivot;
    if (pivot == height) return std::nullopt;
    std::swap(rows[column], rows[pivot]);
    for (u32 row = 0; row < height; ++row) {
      if (row != column && rows[row][column]) rows[row] ^= rows[column];
    }
  }

  const u32 row_bytes = (matrix.key_columns() + 7) / 8;
  Key key(height * row_bytes);
  for (u32 row = 0; row < height; ++row) {
    for (u32 j = 0; j < matrix.key_columns(); ++j) {
      key[row * row_bytes + j / 8] |= static_cast<u8>(rows[row][height + j] << j % 8);
    }
  }
  return key;
}

}  // namespace pqvp::test::mckeycutter
