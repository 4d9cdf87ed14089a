// A block of the key's rows is a whole number of lines, so every block meets the same pattern of
// copies of the error. The transpose unit splits a block's bytes into eight planes. The cache masks
// and adds those, which leaves the core one bit for each byte of the key.

#include "firmware/crypto/backends/cache/mceliece/syndrome_planes.h"

#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/mceliece/systematic_form.h"

enum { ROW_BYTES = MCELIECE_KEY_ROW_BYTES, GROUP_ROWS = 16 };

// The parities of sixteen runs of ROW_BYTES bits, from bit `start` on.
static uint32_t sum_rows(const any_word* bits, size_t start) {
  uint32_t sums[GROUP_ROWS];
  const any_word* words = bits + start / 32;
  size_t shift = start % 32;
  uint32_t before = *words & ((1U << shift) - 1);
  UNROLLED_FOR(row, GROUP_ROWS) {
    uint32_t sum = before;
    UNROLLED_FOR(w, ROW_BYTES / 32) sum ^= *words++;
    shift += ROW_BYTES % 32;
    if (shift >= 32) sum ^= *words++;
    shift %= 32;
    before = *words & ((1U << shift) - 1);
    sums[row] = sum ^ before;
  }
  return parities_of_sixteen(sums);
}

static void multiply(uint8_t* planes, uint8_t* ciphertext, const uint8_t* public_key,
                     const uint8_t* error, size_t block_rows, struct array_shape shape) {
  const size_t line_bytes = cache_line_bytes();
  const size_t offset = (uintptr_t)public_key % line_bytes;
  uint8_t* pattern = planes + 8 * shape.pitch;

  // Clearing the lines first saves fetching their old contents from RAM.
  for (size_t bit = 0; bit < 8; ++bit)
    cache_set(planes + bit * shape.lines * line_bytes, 0, shape.lines);
  uint8_t* tail = planes + offset;
  mceliece_copy_tail(tail, error);
  for (size_t row = 1; row < block_rows; ++row)
    copy_string(tail + row * ROW_BYTES, tail, ROW_BYTES);
  cache_array_configure(8, 1);
  cache_to_planes(pattern, planes, shape.lines);

  mceliece_copy_head(ciphertext, error);
  for (size_t first = 0; first < MCELIECE_ROWS; first += block_rows) {
    // This reads past both ends of the block, and nothing from there is used.
    cache_to_planes(planes, public_key + first * ROW_BYTES - offset, shape.lines);
    for (size_t bit = 0; bit < 8; ++bit) {
      uint8_t* plane = planes + bit * shape.pitch;
      cache_and(plane, plane, pattern + bit * shape.pitch, shape.lines);
      if (bit > 0) cache_xor(planes, planes, plane, shape.lines);
    }
    for (size_t row = first; row < at_most(first + block_rows, MCELIECE_ROWS); row += GROUP_ROWS) {
      uint32_t bits = sum_rows((const any_word*)planes, offset + (row - first) * ROW_BYTES);
      bits &= (1U << at_most(MCELIECE_ROWS - row, GROUP_ROWS)) - 1;
      store16(ciphertext + row / 8, load16(ciphertext + row / 8) ^ bits);
    }
  }
}

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  const size_t line_bytes = cache_line_bytes();
  size_t block_rows = GROUP_ROWS;
  while (block_rows * ROW_BYTES % line_bytes != 0) block_rows *= 2;
  const struct array_shape shape =
      shape_for((uintptr_t)public_key % line_bytes + block_rows * ROW_BYTES);
  WITH_WORKSPACE(planes, 16 * shape.pitch,
                 multiply(planes, ciphertext, public_key, error, block_rows, shape));
}

const struct mceliece_variant mceliece_planes_variant = {"planes", NULL, syndrome};
