// Leaves a secret in one place while the region "work" runs. `wiping_probe NAME` leaves it there,
// and `wiping_probe NAME wiped` clears it as the manual says.
#include <pqvp/cache.h>
#include <pqvp/csram.h>
#include <pqvp/hints.h>
#include <pqvp/mckeycutter.h>
#include <pqvp/memory.h>
#include <pqvp/tyrca.h>
#include <pqvp/vector.h>
#include <string.h>

enum { ROW_LINES = 8, ROW_BYTES = 512, WORDS = 32 * ROW_BYTES / 4 };
static _Alignas(ROW_BYTES) uint32_t secret[WORDS], zeros[WORDS], result[WORDS];
static uint32_t record[8192] PQVP_UNINITIALIZED;

#define INLINE static inline __attribute__((always_inline))
#define STEP __attribute__((noipa)) static void
#define S (*(volatile uint32_t*)secret)
// An array that is dead once the function has returned.
#define LOCAL(name)                       \
  _Alignas(ROW_BYTES) uint32_t name[128]; \
  __asm__ volatile("" : "=m"(name) : : "memory")

STEP wipe_stack(void) {
  volatile uint32_t frame[1024];
  for (unsigned i = 0; i < 1024; ++i) frame[i] = 0;
  (void)frame;
}

STEP wipe_tyrca(void) { tyrca_wipe(); }
STEP keccak(void) {
  tyrca_keccak_write(3, S & 0x1f);
  tyrca_keccak_write(4, 0);
}
STEP ring(void) {
  (void)tyrca_ring_high(S & 3, 0);
  (void)tyrca_ring_finish();
}
STEP operands(void) { (void)TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_CLMUL0, S & 7, 0); }
// A context switch moves each word to the place of another.
STEP restored(void) {
  tyrca_state_write_tu(S & 1, S & 3);
  tyrca_state_write_ab(S & 0xf, S & 0xff);
  const uint32_t t = tyrca_state_read_t(), u = tyrca_state_read_u();
  const uint32_t a = tyrca_state_read_a(), b = tyrca_state_read_b();
  tyrca_wipe();
  tyrca_keccak_write(0, t);
  tyrca_keccak_write(1, u);
  tyrca_keccak_write(2, a);
  tyrca_keccak_write(3, b);
  tyrca_keccak_write(4, tyrca_state_used());
}

STEP wipe_vector(void) {
  wipe_stack();
  pqvp_vector_wipe();
}
STEP vector_registers(void) {
  PQVP_VECTOR_ASM("vsetivli x0, 3, e32, m1, tu, mu\nvle32.v v8, (%0)\nvand.vi v10, v8, 1",
                  "r"(secret));
}
STEP vector_store(void) {
  LOCAL(copy);
  PQVP_VECTOR_ASM(
      "vsetivli x0, 3, e32, m1, tu, mu\nvle32.v v8, (%0)\nvse32.v v8, (%1)\nvmv.v.i v8, 0",
      "r"(secret), "r"(copy));
}

STEP wipe_csram(void) {
  csram_broadcast32(0, 0);
  csram_broadcast32(1, 0);
  csram_copy(0, 0);
}
STEP csram_memory(void) { *(volatile uint16_t*)csram_address_of(1) = (uint16_t)S; }
STEP csram_instruction(void) {
  csram_broadcast32(1, S & 1);
  csram_broadcast32(0, 0);
}
STEP csram_latches(void) {
  csram_broadcast32(1, S & 1);
  csram_not(1, 1);
  csram_broadcast32(1, 0);
}
STEP csram_load(void) {
  csram_broadcast32(1, S & 1);
  (void)*(volatile uint32_t*)csram_address_of(1);
  csram_broadcast32(1, 0);
}

STEP wipe_cache(void) {
  wipe_stack();
  cache_array_configure(2, 1);
  cache_array_multiply(result, zeros, zeros, ROW_LINES);
  cache_array_configure(32, 1);
  cache_to_planes(result, zeros, 1);
}
STEP cache_sense(void) { cache_copy(result, secret, 1); }
STEP cache_short_wipe(void) {
  cache_xor(result, secret, zeros, 2);
  cache_xor(result, zeros, zeros, ROW_LINES - 1);
}
STEP cache_product(void) {
  cache_array_configure(2, 1);
  cache_array_multiply(result, secret, zeros, 1);
  cache_xor(result, zeros, zeros, ROW_LINES);
}
STEP cache_transposer(void) {
  cache_array_configure(8, 1);
  cache_to_planes(result, secret, 1);
  cache_xor(result, zeros, zeros, ROW_LINES);
}
STEP cache_store(void) {
  LOCAL(copy);
  cache_copy(copy, secret, 1);
  cache_xor(result, zeros, zeros, ROW_LINES);
}

STEP wipe_mckeycutter(void) {
  mckeycutter_wipe();
  wipe_stack();
}
INLINE void run(struct mckeycutter_job job) { mckeycutter_run(&job); }
STEP sorter(void) { run(mckeycutter_sort_job(result, secret, 4, 2)); }
STEP key_generator(void) { run(mckeycutter_secret_job(0, record, secret)); }
STEP dma(void) {
  LOCAL(sorted);
  run(mckeycutter_sort_job(sorted, secret, 4, 2));
  mckeycutter_wipe();
}
STEP unfinished_wipe(void) {
  sorter();
  mckeycutter_start(&(struct mckeycutter_job){.command = MCKEYCUTTER_COMMAND_WIPE});
}
STEP finish_wipe(void) { mckeycutter_poll(); }

#define PATH(leave, wipe) {#leave, leave, wipe}
static const struct {
  const char* name;
  void (*leave)(void);
  void (*wipe)(void);
} paths[] = {
    PATH(keccak, wipe_tyrca),
    PATH(ring, wipe_tyrca),
    PATH(operands, wipe_tyrca),
    PATH(restored, wipe_tyrca),
    PATH(vector_registers, wipe_vector),
    PATH(vector_store, wipe_vector),
    PATH(csram_memory, wipe_csram),
    PATH(csram_instruction, wipe_csram),
    PATH(csram_latches, wipe_csram),
    PATH(csram_load, wipe_csram),
    PATH(cache_sense, wipe_cache),
    PATH(cache_short_wipe, wipe_cache),
    PATH(cache_product, wipe_cache),
    PATH(cache_transposer, wipe_cache),
    PATH(cache_store, wipe_cache),
    PATH(sorter, wipe_mckeycutter),
    PATH(key_generator, wipe_mckeycutter),
    PATH(dma, wipe_mckeycutter),
    PATH(unfinished_wipe, finish_wipe),
};

int main(int argc, char** argv) {
  pqvp_vector_enable();
  PQVP_SECRET(secret, sizeof secret);
  for (unsigned i = 0; argc > 1 && i < sizeof paths / sizeof *paths; ++i) {
    if (strcmp(argv[1], paths[i].name) != 0) continue;
    PQVP_REGION_BEGIN("work");
    paths[i].leave();
    if (argc > 2) paths[i].wipe();
    PQVP_REGION_END();
    return 0;
  }
  return 1;
}
