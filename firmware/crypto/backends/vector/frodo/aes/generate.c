// Bitsliced AES-128 from the third round on. The bits of an element are 32 rows of A, and the
// elements are neighbouring blocks. So a column's part is whole elements of zeros or ones, and the
// rows' parts are the same in every element and can stand in for the first key.

#include "firmware/crypto/backends/software/frodo/aes/first_rounds.h"
#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/backends/vector/common/stack.h"
#include "firmware/crypto/backends/vector/frodo/aes/slices.h"

enum { ROWS = 32, S_BOX_CONSTANTS = 0x63636363, MIXING_ROUNDS = AES128_ROUNDS - FIRST_ROUNDS - 1 };

_Static_assert(FRODO_BATCH_ROWS % ROWS == 0, "a short batch has room for rows beyond its end");

// What follows from the seed. Each batch makes it anew, which costs little and needs no static
// memory.
struct cipher {
  struct aes128 aes;
  struct aes_state column_parts[ROW_BLOCKS];
  uint32_t keys[1 + MIXING_ROUNDS][STATE_BITS];
};

static void set_key(struct cipher* cipher, const uint8_t seed[FRODO_SEED_A_BYTES]) {
  aes128_set_key(&cipher->aes, seed);
  frodo_column_parts(cipher->column_parts, &cipher->aes);
  for (size_t round = 1; round <= MIXING_ROUNDS; ++round) {
    for (size_t c = 0; c < AES_COLUMNS; ++c) {
      const uint32_t word = cipher->aes.round_keys[FIRST_ROUNDS + round][c] ^ S_BOX_CONSTANTS;
#pragma GCC unroll 32
      for (size_t bit = 0; bit < 32; ++bit)
        cipher->keys[round][32 * c + bit] = 0 - (word >> bit & 1);
    }
  }
}

// Transposes each column of the rows' parts as a square of bits, by swapping ever smaller quarters.
static void slice_row_parts(uint32_t slices[STATE_BITS], const struct aes128* aes, uint32_t first) {
  for (uint32_t i = 0; i < ROWS; ++i) {
    const struct aes_state part = frodo_row_part(aes, first + i);
    for (size_t c = 0; c < AES_COLUMNS; ++c) slices[ROWS * c + i] = part.columns[c];
  }
  for (uint32_t side = 16, mask = 0xffff; side > 0; side /= 2, mask ^= mask << side) {
    for (size_t i = 0; i < STATE_BITS; i = (i + side + 1) & ~side) {
      const uint32_t difference = (slices[i] >> side ^ slices[i + side]) & mask;
      slices[i] ^= difference << side;
      slices[i + side] ^= difference;
    }
  }
}

static void slice_column_parts(uint32_t* slice, const struct aes_state* parts,
                               size_t register_words) {
  for (size_t c = 0; c < AES_COLUMNS; ++c) {
    PQVP_VECTOR_ASM("vlse32.v v8, (%0), %1", "r"(&parts->columns[c]), "r"(sizeof *parts));
#pragma GCC unroll 4
    for (size_t byte = 0; byte < 4; ++byte, slice += 8 * register_words) {
      PQVP_VECTOR_ASM(
          ".irp bit, 0, 1, 2, 3, 4, 5, 6, 7\n"
          "vsll.vi v\\bit, v8, 31 - \\bit\nvsra.vi v\\bit, v\\bit, 31\n.endr\n"
          "vs8r.v v0, (%0)\nvsrl.vi v8, v8, 8",
          "r"(slice));
    }
  }
}

static void encrypt_blocks(uint16_t* out, const struct cipher* cipher, size_t block,
                           uint32_t* states, size_t register_words) {
  uint32_t* state = states;
  uint32_t* other = states + STATE_BITS * register_words;
  slice_column_parts(state, &cipher->column_parts[block], register_words);
  for (size_t round = 0; round < MIXING_ROUNDS; ++round) {
    uint32_t* const from = state;
    frodo_sliced_round(other, from, cipher->keys[round]);
    state = other;
    other = from;
  }
  frodo_sliced_last_round(other, state, cipher->keys[MIXING_ROUNDS]);
  for (size_t c = 0; c < AES_COLUMNS; ++c) {
    frodo_store_sliced_column(out + 2 * c, other + 32 * c * register_words,
                              cipher->aes.round_keys[AES128_ROUNDS][c] ^ S_BOX_CONSTANTS,
                              FRODO_N * sizeof *out);
  }
}

void frodo_generate_batch(struct frodo_batch* batch) {
  struct cipher cipher;
  set_key(&cipher, batch->seed_a);
  pqvp_vector_enable();
  const size_t register_words = SET_VECTOR_LENGTH("e32, m1", SIZE_MAX);
  uint32_t states[2 * STATE_BITS * register_words];
  for (uint32_t i = 0; i < batch->count; i += ROWS) {
    slice_row_parts(cipher.keys[0], &cipher.aes, batch->first + i);
    for (size_t block = 0, length; block < ROW_BLOCKS; block += length) {
      length = SET_VECTOR_LENGTH("e32, m1", ROW_BLOCKS - block);
      encrypt_blocks(&batch->rows[i][block * BLOCK_ENTRIES], &cipher, block, states,
                     register_words);
    }
  }
  wipe_frames_below_array();
}
