// As many rows at a time as a register has words.

#include "firmware/crypto/backends/software/frodo/shake/row_states.h"
#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/backends/vector/common/stack.h"

static void start_rows(uint32_t* states, const struct row_head* head, uint32_t first,
                       size_t register_words) {
#pragma GCC unroll 50
  for (size_t word = 0; word < KECCAK_WORDS; ++word) {
    const uint32_t value = row_input_word(head, first, word) ^ complement_of(word);
    PQVP_VECTOR_ASM("vmv.v.x v0, %0", "r"(value));
    if (word == 0) PQVP_VECTOR_ASM("vid.v v0\nvadd.vx v0, v0, %0", "r"(value));
    PQVP_VECTOR_ASM("vse32.v v0, (%0)", "r"(&states[word * register_words]));
  }
}

static inline __attribute__((always_inline)) void squeeze(uint16_t* out, uint32_t* states,
                                                          size_t words, size_t register_words) {
  frodo_permute_rows(states);
#pragma GCC unroll 42
  for (size_t word = 0; word < words; ++word) {
    PQVP_VECTOR_ASM("vle32.v v0, (%0)", "r"(&states[word * register_words]));
    if (complement_of(word) != 0) PQVP_VECTOR_ASM("vxor.vi v0, v0, %0", "i"(-1));
    PQVP_VECTOR_ASM("vsse32.v v0, (%0), %1", "r"(out + 2 * word), "r"(FRODO_N * sizeof *out));
  }
}

void frodo_generate_batch(struct frodo_batch* batch) {
  const struct row_head head = row_head_of(batch->seed_a);
  pqvp_vector_enable();
  const size_t register_words = SET_VECTOR_LENGTH("e32, m1", SIZE_MAX);
  uint32_t states[KECCAK_WORDS * register_words];
  for (uint32_t i = 0, length; i < batch->count; i += length) {
    length = SET_VECTOR_LENGTH("e32, m1", batch->count - i);
    start_rows(states, &head, batch->first + i, register_words);
    uint16_t* out = batch->rows[i];
    for (size_t left = ROW_WORDS; left >= RATE_WORDS; left -= RATE_WORDS, out += 2 * RATE_WORDS) {
      squeeze(out, states, RATE_WORDS, register_words);
    }
    if (ROW_WORDS % RATE_WORDS > 0) squeeze(out, states, ROW_WORDS % RATE_WORDS, register_words);
  }
  wipe_frames_below_array();
}
