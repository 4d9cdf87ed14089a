// Looks for secrets that the leak checker loses in a block. It runs each operation twice with
// different secrets, branches once on each bit of the result that changed, and prints how many
// branches that makes. The checker must have seen them all.
#include <pqvp/cache.h>
#include <pqvp/csram.h>
#include <pqvp/hints.h>
#include <pqvp/mckeycutter.h>
#include <pqvp/tyrca.h>
#include <pqvp/vector.h>
#include <stdio.h>
#include <string.h>

enum { ROW_WORDS = 128, MAX_WORDS = 8 * ROW_WORDS };
static _Alignas(512) uint32_t in[2 * MAX_WORDS], out[MAX_WORDS];
static uint32_t secret_bits[2 * MAX_WORDS], base[2 * MAX_WORDS], first[MAX_WORDS], plain[MAX_WORDS];
static uint32_t branches;

static uint32_t random_word(void) {
  static uint32_t state = 1;
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

static void run_with_new_secrets(void (*operation)(uint32_t), uint32_t choice, size_t words) {
  for (size_t i = 0; i < 2 * words; i++) {
    uint32_t secret = random_word();
    PQVP_SECRET(&secret, sizeof secret);
    in[i] = (base[i] & ~secret_bits[i]) | (secret & secret_bits[i]);
  }
  operation(choice);
}

// `operation` reads twice as many words as it writes.
static void try(void (*operation)(uint32_t), uint32_t choice, size_t words, int trials) {
  while (trials-- > 0) {
    for (size_t i = 0; i < 2 * words; i++) {
      base[i] = random_word() % 4 == 0 ? -(random_word() % 3) : random_word();
      secret_bits[i] = random_word() % 4 == 0 ? (random_word() % 8) << random_word() % 32 : 0;
    }
    run_with_new_secrets(operation, choice, words);
    memcpy(first, out, 4 * words);
    memcpy(plain, out, 4 * words);
    run_with_new_secrets(operation, choice, words);
    PQVP_PUBLIC(plain, 4 * words);
    PQVP_PUBLIC(out, 4 * words);
    for (size_t i = 0; i < words; i++) {
      for (uint32_t changed = plain[i] ^ out[i]; changed != 0; changed &= changed - 1) {
        __asm__ volatile("beqz %0, 1f\n1:" : : "r"(first[i] & changed & -changed));
        branches++;
      }
    }
  }
}

static void on_tyrca(uint32_t choice) {
  (void)choice;
  out[0] = tyrca_ring_low(in[0], in[1]);
  out[1] = tyrca_ring_high(in[2], in[3]);
  out[2] = tyrca_ring_middle(in[4], in[5]);
  out[3] = tyrca_ring_finish();
  out[4] = tyrca_gf_clmul0(in[6], in[7]);
  out[5] = tyrca_gf_clmul1(in[6], in[7]);
  out[6] = tyrca_gf_clmul2(in[6], in[7]);
  out[7] = tyrca_gf_clmul3(in[6], in[7]);
  out[8] = tyrca_gf_reduce_high(in[8], in[9]);
  out[9] = tyrca_gf_reduce_middle(in[8], in[9]);
  out[10] = tyrca_gf_reduce_low(in[8], in[9]);
  for (uint32_t i = 0; i < 50; i++) tyrca_keccak_write(i, i == 7 ? in[10] : 0);
  tyrca_keccak_permute();
  out[11] = tyrca_keccak_read(3);
}

enum { CACHE_OPERATIONS = 12 };

static void on_cache(uint32_t choice) {
  const uint32_t* const other = in + MAX_WORDS;
  memset(out, 0, sizeof out);
  cache_array_configure(8, 0x1b);
  switch (choice) {
    case 0: cache_copy(out, in, 8); break;
    case 1: cache_not(out, in, 8); break;
    case 2: cache_and(out, in, other, 8); break;
    case 3: cache_or(out, in, other, 8); break;
    case 4: cache_xor(out, in, other, 8); break;
    case 5: cache_set(out, in[0] & secret_bits[0], 8); break;
    case 6: out[0] = cache_differ(in, other, 1); break;
    case 7: cache_array_add(out, in, other, 8); break;
    case 8: cache_array_multiply(out, in, other, 8); break;
    case 9: cache_array_gf_multiply(out, in, other, 8); break;
    case 10: cache_to_planes(out, in, 8); break;
    default: cache_from_planes(out, in, 8); break;
  }
}

static void on_csram(uint32_t opcode) {
  const uint32_t operation = opcode % CSRAM_LANES16;
  const bool shifts = operation == CSRAM_SHIFT_LEFT || operation == CSRAM_SHIFT_RIGHT;
  memcpy(csram_address_of(0), in, 3 * CSRAM_LINE_BYTES);
  csram_issue(opcode, 2, shifts ? (in[12] & 7) << 16 : 1 << 16);
  memcpy(out, csram_address_of(2), CSRAM_LINE_BYTES);
}

static void try_csram(void) {
  static const uint32_t in_lanes[] = {
      CSRAM_SHIFT_LEFT, CSRAM_SHIFT_RIGHT,   CSRAM_ABSOLUTE,           CSRAM_ADD,
      CSRAM_SUBTRACT,   CSRAM_ADD_SATURATED, CSRAM_SUBTRACT_SATURATED, CSRAM_MULTIPLY,
      CSRAM_COMPARE,    CSRAM_MULTIPLY_ADD,  CSRAM_COPY_IF_EQ,         CSRAM_COPY_IF_GE,
      CSRAM_COPY_IF_GT, CSRAM_COPY_IF_LE,    CSRAM_COPY_IF_LT,         CSRAM_COPY_IF_NE};
  static const uint32_t on_lines[] = {CSRAM_COPY,   CSRAM_NOT, CSRAM_OR_REDUCE, CSRAM_SWAP32,
                                      CSRAM_SWAP64, CSRAM_AND, CSRAM_OR,        CSRAM_XOR,
                                      CSRAM_NAND,   CSRAM_NOR, CSRAM_XNOR};
  for (size_t i = 0; i < sizeof in_lanes / sizeof *in_lanes; i++) {
    try(on_csram, CSRAM_LANES8 + in_lanes[i], 8, 40);
    try(on_csram, CSRAM_LANES16 + in_lanes[i], 8, 40);
    try(on_csram, CSRAM_LANES32 + in_lanes[i], 8, 40);
  }
  for (size_t i = 0; i < sizeof on_lines / sizeof *on_lines; i++) try(on_csram, on_lines[i], 8, 40);
}

// Each reads v0, v4, v6 and a scalar, and writes v2.
// clang-format off
#define VECTOR_OPERATIONS(X) \
  X("vadd.vv v2, v4, v6") X("vsub.vx v2, v4, %0, v0.t") X("vrsub.vx v2, v4, %0") \
  X("vand.vv v2, v4, v6") X("vor.vv v2, v4, v6") X("vxor.vv v2, v4, v6") X("vmul.vv v2, v4, v6") \
  X("vmulh.vv v2, v4, v6") X("vmacc.vv v2, v4, v6") X("vmin.vv v2, v4, v6") \
  X("vsll.vv v2, v4, v6") X("vsrl.vx v2, v4, %0") X("vsra.vi v2, v4, 3") X("vnsra.wi v2, v4, 9") \
  X("vnsrl.wv v2, v4, v6") X("vwadd.vv v2, v4, v6") X("vwsubu.wv v2, v4, v6") \
  X("vwmul.vv v2, v4, v6") X("vwmaccu.vv v2, v4, v6") X("vsext.vf2 v2, v4") \
  X("vadc.vvm v2, v4, v6, v0") X("vmadc.vvm v2, v4, v6, v0") X("vmerge.vvm v2, v4, v6, v0") \
  X("vmseq.vv v2, v4, v6") X("vmslt.vv v2, v4, v6, v0.t") X("vsadd.vv v2, v4, v6") \
  X("vaadd.vv v2, v4, v6") X("vnclip.wi v2, v4, 2") X("vmandn.mm v2, v4, v6") \
  X("vmorn.mm v2, v4, v6") X("vmsbf.m v2, v4") X("viota.m v2, v4, v0.t") X("vid.v v2, v0.t") \
  X("vredsum.vs v2, v4, v6, v0.t") X("vwredsum.vs v2, v4, v6") X("vslideup.vi v2, v4, 3, v0.t") \
  X("vslide1down.vx v2, v4, %0") X("vand.vi v6, v6, 7\nvrgather.vv v2, v4, v6") \
  X("vcompress.vm v2, v4, v6") X("vmv2r.v v2, v4") X("vmv.s.x v2, %0") \
  X("vlse16.v v2, (%1), %2") X("vlseg2e16.v v2, (%1)")
// clang-format on

static bool on_vector_with(uint32_t choice) {
#define CASE(text) \
  if (choice-- == 0) PQVP_VECTOR_ASM(text, "r"(in[15]), "r"(in), "r"(6));
  VECTOR_OPERATIONS(CASE)
  return (int32_t)choice < 0;
}

static void on_vector(uint32_t choice) {
  PQVP_VECTOR_ASM(
      "vl1re32.v v0, (%0)\nvl2re32.v v2, (%1)\nvl2re32.v v4, (%2)\nvl1re32.v v6, (%3)\n"
      "vsetivli x0, 7, e16, m1, tu, mu",
      "r"(in + 8), "r"(in + 12), "r"(in), "r"(in + 20));
  on_vector_with(choice);
  PQVP_VECTOR_ASM("vs2r.v v2, (%0)", "r"(out));
}

static void on_mckeycutter(uint32_t run_bits) {
  const struct mckeycutter_job job = mckeycutter_sort_job(out, in, 32, run_bits);
  mckeycutter_run(&job);
}

int main(int argc, char** argv) {
  const char* const block = argc > 1 ? argv[1] : "";
  if (strcmp(block, "tyrca") == 0) try(on_tyrca, 0, 12, 500);
  if (strcmp(block, "csram") == 0) try_csram();
  if (strcmp(block, "mckeycutter") == 0) try(on_mckeycutter, 2, 32, 50);
  if (strcmp(block, "cache") == 0) {
    for (uint32_t choice = 0; choice < CACHE_OPERATIONS; choice++)
      try(on_cache, choice, MAX_WORDS, 2);
  }
  if (strcmp(block, "vector") == 0) {
    pqvp_vector_enable();
    PQVP_VECTOR_ASM("vsetvli x0, %0, e16, m1, tu, mu", "r"(7));
    for (uint32_t choice = 0; on_vector_with(choice); choice++) try(on_vector, choice, 12, 60);
  }
  printf("%lu", (unsigned long)branches);
  return 0;
}
