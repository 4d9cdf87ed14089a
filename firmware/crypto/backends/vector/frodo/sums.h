#pragma once

// Eight vectors of 16-bit sums, in v0, v2 and so on to v14. Every product adds multiples of a
// vector to them, by a column of a wide matrix, so none needs a sum across lanes.

#include "firmware/crypto/backends/software/frodo/multiply_add.h"
#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/frodo/hooks.h"

// Loads ("vl") or stores ("vs") the sums. Element i of sum k is at first[k * between + i * within].
#define MOVE_SUMS(direction, first, between, within)                                     \
  do {                                                                                   \
    const uint16_t* address = (first);                                                   \
    __asm__ volatile(                                                                    \
        ".option push\n.option arch, +zve32x\n"                                          \
        ".irp sum, v0, v2, v4, v6, v8, v10, v12, v14\n"                                  \
        ".if %3 == 1\n" direction                                                        \
        "e16.v \\sum, (%0)\n"                                                            \
        ".else\n" direction                                                              \
        "se16.v \\sum, (%0), %2\n.endif\n"                                               \
        "add %0, %0, %1\n.endr\n.option pop"                                             \
        : "+&r"(address)                                                                 \
        : "r"((between) * sizeof *address), "r"((within) * sizeof *address), "i"(within) \
        : "memory");                                                                     \
  } while (0)

// Pointers to the same column in each row of a wide matrix.
struct column {
  const uint16_t* rows[FRODO_NBAR];
};

static inline struct column column_at(const struct frodo_wide* matrix, size_t index) {
  struct column column;
#pragma GCC unroll 8
  for (size_t k = 0; k < FRODO_NBAR; ++k) {
    column.rows[k] = step_pointer(&matrix->entries[index], k * FRODO_N * sizeof(uint16_t));
  }
  return column;
}

static inline void move_right(struct column* column, size_t places) {
#pragma GCC unroll 8
  for (size_t k = 0; k < FRODO_NBAR; ++k) {
    column->rows[k] = step_pointer(column->rows[k], places * sizeof(uint16_t));
  }
}

// Runs `making`, which leaves a vector in v16 and may use `address` as %8 and `stride` as %9. Then
// adds its multiples by the column that is `offset` to the right.
#define ADD_MULTIPLES(making, address, stride, column, offset)                                     \
  PQVP_VECTOR_ASM(                                                                                 \
      making                                                                                       \
      "\nvmacc.vx v0, %0, v16\nvmacc.vx v2, %1, v16\nvmacc.vx v4, %2, v16"                         \
      "\nvmacc.vx v6, %3, v16\nvmacc.vx v8, %4, v16\nvmacc.vx v10, %5, v16"                        \
      "\nvmacc.vx v12, %6, v16\nvmacc.vx v14, %7, v16",                                            \
      "r"((column).rows[0][offset]), "r"((column).rows[1][offset]), "r"((column).rows[2][offset]), \
      "r"((column).rows[3][offset]), "r"((column).rows[4][offset]), "r"((column).rows[5][offset]), \
      "r"((column).rows[6][offset]), "r"((column).rows[7][offset]), "r"(address), "r"(stride))

// Adds multiples of `count` rows that are `width` entries long, by the columns from `first` on.
static inline __attribute__((always_inline)) void add_rows(const struct frodo_wide* factors,
                                                           size_t first, size_t count,
                                                           const uint16_t* row, size_t width) {
  struct column column = column_at(factors, first);
  for (const uint16_t* end = column.rows[0] + count; column.rows[0] != end;) {
#pragma GCC unroll 16
    for (size_t t = 0; t < FRODO_BATCH_STEP; ++t) {
      ADD_MULTIPLES("vle16.v v16, (%8)", row, width * sizeof *row, column, t);
      row = step_pointer(row, width * sizeof *row);
    }
    move_right(&column, FRODO_BATCH_STEP);
  }
}

// Adds multiples of all the columns of some long rows. An element of a strided load costs a cycle
// whatever its width, so two columns come at once.
static inline void add_columns(const struct frodo_wide* factors, const uint16_t* rows) {
  struct column column = column_at(factors, 0);
  const size_t stride = FRODO_N * sizeof *rows;
  for (const uint16_t* end = rows + FRODO_N; rows != end;) {
#pragma GCC unroll 8
    for (size_t t = 0; t < FRODO_BATCH_STEP; t += 2) {
      ADD_MULTIPLES("vlse32.v v20, (%8), %9\nvnsrl.wi v16, v20, 0", rows, stride, column, t);
      rows = step_pointer(rows, 2 * sizeof *rows);
      ADD_MULTIPLES("vnsrl.wi v16, v20, 16", rows, stride, column, t + 1);
    }
    move_right(&column, FRODO_BATCH_STEP);
  }
}
