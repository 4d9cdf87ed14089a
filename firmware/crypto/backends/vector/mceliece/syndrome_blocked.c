// Works in bytes, which cost no more than words, so rows may have any length and alignment.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/systematic_form.h"

enum { ROW_BYTES = MCELIECE_KEY_ROW_BYTES, PASS_ROWS = 16 };

// Leaves a byte for each row, with the parity of its product. Register i sums row i.
static void multiply_block(uint8_t sums[PASS_ROWS], const uint8_t* rows, const uint8_t* tail) {
  UNROLLED_FOR(row, PASS_ROWS) PQVP_VECTOR_ASM("vmv.s.x v%0, zero", "i"(row));
  for (size_t first = 0, length; first < ROW_BYTES; first += length) {
    length = SET_VECTOR_LENGTH("e8, m8", ROW_BYTES - first);
    PQVP_VECTOR_ASM("vle8.v v16, (%0)", "r"(tail + first));
    const uint8_t* strip = rows + first;
    UNROLLED_FOR(row, PASS_ROWS) {
      PQVP_VECTOR_ASM(
          "vle8.v v24, (%1)\n"
          "vand.vv v24, v24, v16\n"
          "vredxor.vs v%0, v24, v%0",
          "i"(row), "r"(strip));
      strip += ROW_BYTES;
      __asm__("" : "+r"(strip));  // The barrier keeps the step to the next row one addition.
    }
  }
  UNROLLED_FOR(row, PASS_ROWS) sums[row] = (uint8_t)VECTOR_RESULT("vmv.x.s %0, v%1", "i"(row));
}

// The vector length is a power of two, so each pass makes a whole number of the ciphertext's bytes.
static void add_parities(uint8_t* ciphertext, const uint8_t* sums) {
  const size_t most = SET_VECTOR_LENGTH("e8, m8", SIZE_MAX);
  for (size_t first = 0; first < MCELIECE_ROWS; first += most) {
    const size_t left = MCELIECE_CIPHERTEXT_BYTES * 8 - first;
    (void)SET_VECTOR_LENGTH("e8, m8", left < most ? left : most);
    PQVP_VECTOR_ASM(
        "vle8.v v8, (%0)\n"
        ".irp distance, 4, 2, 1\n"
        "vsll.vi v16, v8, \\distance\n"
        "vxor.vv v8, v8, v16\n"
        ".endr\n"
        "vmslt.vx v0, v8, zero\n"
        "vlm.v v1, (%1)\n"
        "vmxor.mm v0, v0, v1\n"
        "vsm.v v0, (%1)",
        "r"(sums + first), "r"(ciphertext + first / 8));
  }
}

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  _Alignas(4) uint8_t tail[ROW_BYTES], sums[8 * MCELIECE_CIPHERTEXT_BYTES];
  mceliece_copy_head(ciphertext, error);
  mceliece_copy_tail(tail, error);
  for (size_t row = MCELIECE_ROWS; row < sizeof sums; ++row) sums[row] = 0;

  pqvp_vector_enable();
  (void)SET_VECTOR_LENGTH("e8, m8", 1);
  for (size_t row = 0; row < MCELIECE_ROWS; row += PASS_ROWS) {
    // A last block that is short starts early.
    const size_t first = row + PASS_ROWS <= MCELIECE_ROWS ? row : MCELIECE_ROWS - PASS_ROWS;
    multiply_block(sums + first, public_key + first * ROW_BYTES, tail);
  }
  add_parities(ciphertext, sums);
}

const struct mceliece_variant mceliece_blocked_variant = {"blocked", NULL, syndrome};
