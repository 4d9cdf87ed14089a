// `blocks NAME` passes data of one mark through a block, and then branches on what the block makes
// of data of another mark.
#include <pqvp/cache.h>
#include <pqvp/csram.h>
#include <pqvp/encodings/mckeycutter.h>
#include <pqvp/tyrca.h>
#include <pqvp/vector.h>
#include <probe.h>

enum { WORDS = 1024, MCKEYCUTTER = 0x48000000 };
static _Alignas(512) uint32_t decoy[WORDS], key[WORDS], result[WORDS], spare[WORDS];

APART uint32_t ring(const uint32_t* in) {
  tyrca_ring_low(WORD(in), 1);
  tyrca_ring_high(0, 0);
  tyrca_ring_middle(0, 0);
  return tyrca_ring_finish();
}

APART uint32_t keccak(const uint32_t* in) {
  for (int i = 0; i < 50; ++i) tyrca_keccak_write(i, i == 7 ? WORD(in) : 0);
  tyrca_keccak_permute();
  return tyrca_keccak_read(49);
}

APART uint32_t cache(const uint32_t* in) {
  cache_xor(result, spare, in, 1);
  return WORD(result);
}

APART uint32_t csram(const uint32_t* in) {
  memset(csram_address_of(1), 0, 16);
  memcpy(csram_address_of(0), in, 16);
  csram_add16(2, 0, 1);
  return WORD(csram_address_of(2));
}

// The decoy stays in another register, and in the tail of the source.
APART uint32_t vector(const uint32_t* in) {
  pqvp_vector_enable();
  PQVP_VECTOR_ASM(
      "vsetivli x0, 4, e32, m1, tu, mu\nvle32.v v1, (%2)\nvle32.v v2, (%2)\n"
      "vsetivli x0, 2, e32, m1, tu, mu\nvle32.v v1, (%0)\nvadd.vi v3, v1, 2\nvse32.v v3, (%1)",
      "r"(in), "r"(result), "r"(decoy));
  return WORD(result);
}

APART uint32_t mckeycutter(const uint32_t* in) {
  WORD(MCKEYCUTTER + MCKEYCUTTER_REG_SOURCE) = (uintptr_t)in;
  WORD(MCKEYCUTTER + MCKEYCUTTER_REG_DESTINATION) = (uintptr_t)result;
  WORD(MCKEYCUTTER + MCKEYCUTTER_REG_COUNT) = 8;
  WORD(MCKEYCUTTER + MCKEYCUTTER_REG_RUN_BITS) = 3;
  WORD(MCKEYCUTTER + MCKEYCUTTER_REG_COMMAND) = MCKEYCUTTER_COMMAND_SORT;
  while (WORD(MCKEYCUTTER + MCKEYCUTTER_REG_STATUS) & MCKEYCUTTER_STATUS_BUSY) {
  }
  return WORD(result + 7);
}

// Takes the first word of `in` from a line of ones, and keeps the second.
APART uint32_t merge(const uint32_t* in) {
  static _Alignas(512) uint32_t mask[WORDS] = {~0U}, ones[WORDS] = {~0U, ~0U};
  cache_copy(result, in, 1);
  cache_xor(spare, result, ones, 1);
  cache_and(spare, spare, mask, 1);
  cache_xor(result, result, spare, 1);
  BRANCH_ON(WORD(result));  // The merged word.
  return WORD(result + 1);
}

#define PATH(name) {#name, name}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    uint32_t (*take)(const uint32_t*);
  } paths[] = {PATH(ring),   PATH(keccak),      PATH(cache), PATH(csram),
               PATH(vector), PATH(mckeycutter), PATH(merge)};
  MARK(decoy, sizeof decoy);
  MARK(key, sizeof key);
  for (size_t i = 0; i < sizeof paths / sizeof *paths; ++i) {
    if (strcmp(argv[argc - 1], paths[i].name) != 0) continue;
    paths[i].take(decoy);
    BRANCH_ON(paths[i].take(key));
    return 0;
  }
  return 2;
}
