#include "models/mckeycutter/public_key.hpp"

#include <algorithm>
#include <cstring>

#include "models/mckeycutter/field.hpp"

namespace pqvp::mckeycutter {
namespace {

// Four words at once, which the compiler keeps in vector registers.
using Chunk = u64 __attribute__((vector_size(32), aligned(8)));
constexpr u32 kChunkBits = 8 * sizeof(Chunk);

constexpr u32 chunks_for(u32 columns) { return (columns + kChunkBits - 1) / kChunkBits; }

// The first columns of the parity-check matrix. Those past the left square start on a new chunk.
class Matrix {
 public:
  Matrix(const Parameters& set, const Attempt& attempt, u32 columns)
      : size_(set.rows()),
        left_words_(4 * chunks_for(size_)),
        rows_(size_, std::vector<u64>(left_words_ + 4 * chunks_for(columns - size_))) {
    const Field& field = Field::of(set.m);
    for (u32 column = 0; column < columns; ++column) {
      u16 point = 0;
      for (u32 bit = 0; bit < set.m; ++bit) {
        point = static_cast<u16>(point << 1 | bits(attempt.permutation[column], bit, bit));
      }
      u16 value = 1;
      for (u32 i = set.t; i-- > 0;) value = field.multiply(value, point) ^ attempt.polynomial[i];

      const u32 place = column < size_ ? column : column - size_ + 64 * left_words_;
      u16 entry = field.inverse(value);
      for (u32 row = 0; row < size_; entry = field.multiply(entry, point)) {
        for (u32 bit = 0; bit < set.m; ++bit) {
          rows_[row++][place / 64] |= u64{bits(entry, bit, bit)} << place % 64;
        }
      }
    }
  }

  // Returns the first column that has no pivot, or the number of rows.
  u32 eliminate(bool above_too) {
    for (u32 column = 0; column < size_; ++column) {
      const auto has_it = [column](const std::vector<u64>& row) {
        return (row[column / 64] >> column % 64 & 1) != 0;
      };
      const auto found = std::find_if(rows_.begin() + column, rows_.end(), has_it);
      if (found == rows_.end()) return column;
      std::swap(rows_[column], *found);
      for (u32 row = above_too ? 0 : column; row < size_; ++row) {
        if (row != column && has_it(rows_[row])) add(rows_[row], rows_[column], column);
      }
    }
    return size_;
  }

  std::vector<u8> right_part(u32 row_bytes) const {
    std::vector<u8> bytes(std::size_t{size_} * row_bytes);
    for (std::size_t row = 0; row < size_; ++row) {
      std::memcpy(&bytes[row * row_bytes], &rows_[row][left_words_], row_bytes);
    }
    return bytes;
  }

 private:
  static void add(std::vector<u64>& sum, const std::vector<u64>& row, u32 first_column) {
    auto* const to = reinterpret_cast<Chunk*>(sum.data());
    const auto* const from = reinterpret_cast<const Chunk*>(row.data());
    for (std::size_t i = first_column / kChunkBits, end = row.size() / 4; i < end; ++i) {
      to[i] ^= from[i];
    }
  }

  u32 size_;
  u32 left_words_;
  std::vector<std::vector<u64>> rows_;
};

}  // namespace

// Eliminate the left square first: it is enough to detect a failure, and most attempts fail.
PublicKey::PublicKey(const Parameters& set, const Attempt& attempt)
    : failing_column(Matrix(set, attempt, set.rows()).eliminate(false)) {
  if (failing_column < set.rows()) return;
  Matrix matrix(set, attempt, set.n);
  matrix.eliminate(true);
  bytes = matrix.right_part(set.row_bytes());
}

}  // namespace pqvp::mckeycutter
