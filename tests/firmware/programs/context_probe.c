// Puts every piece of each block's state through <pqvp/context.h>, and prints the checks that fail.
// The regions measure a save and the restore that follows it.

#include <pqvp/context.h>
#include <pqvp/hints.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

static int checks;

static void check(bool holds, int line) {
  ++checks;
  if (!holds) printf("line %d failed\n", line);
}

#define CHECK(condition) check(condition, __LINE__)

static bool all_zero(const void* start, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) {
    if (((const uint8_t*)start)[i] != 0) return false;
  }
  return true;
}

static uint32_t pattern(uint32_t task, uint32_t index) {
  return (1000 * task + index + 1) * 0x9e3779b1U;
}

static void start_tyrca(uint32_t task) {
  tyrca_ring_low(pattern(task, 50), pattern(task, 51));
  tyrca_ring_high(pattern(task, 52), pattern(task, 53));
  for (uint32_t i = 0; i < 50; ++i) tyrca_keccak_write(i, pattern(task, i));
}

// The rest of the product depends on all four hidden words.
static uint64_t finish_product(uint32_t task) {
  const uint64_t middle = tyrca_ring_middle(pattern(task, 50), pattern(task, 51));
  return middle << 32 | tyrca_ring_finish();
}

static bool tyrca_is_zero(void) {
  uint32_t any =
      tyrca_state_read_t() | tyrca_state_read_u() | tyrca_state_read_a() | tyrca_state_read_b();
  for (uint32_t i = 0; i < 50; ++i) any |= tyrca_keccak_read(i);
  return any == 0;
}

static void probe_tyrca(void) {
  static struct pqvp_tyrca_context context, unused;
  start_tyrca(1);
  const uint64_t product = finish_product(1);

  start_tyrca(1);
  pqvp_tyrca_save(&context);
  CHECK(tyrca_is_zero());
  start_tyrca(2);
  pqvp_tyrca_restore(&context);
  CHECK(all_zero(&context, sizeof context));
  CHECK(finish_product(1) == product);
  for (uint32_t i = 0; i < 50; ++i) CHECK(tyrca_keccak_read(i) == pattern(1, i));

  pqvp_tyrca_restore(&unused);
  CHECK(tyrca_is_zero());

  start_tyrca(1);
  pqvp_tyrca_save(&context);
  start_tyrca(2);
  tyrca_wipe();
  CHECK(tyrca_is_zero());
  pqvp_tyrca_save(&context);
  CHECK(all_zero(&context, sizeof context));
}

struct vector_state {
  uint32_t vtype, vl, vstart, vcsr;
  uint32_t words[PQVP_VECTOR_MAX_VLEN];
};

// vtype 0x09 is e16 and m2, and 0xd0 is e32, m1, ta and ma. No unit has the last one.
static const uint32_t vtypes[] = {0x09, 0xd0, 0xff};

static void start_vector(uint32_t task) {
  static uint32_t words[PQVP_VECTOR_MAX_VLEN];
  for (uint32_t i = 0; i < PQVP_VECTOR_MAX_VLEN; ++i) words[i] = pattern(task, i);
  pqvp_vector_enable();
  PQVP_VECTOR_ASM(
      "csrw vstart, zero\nvl8re32.v v0, (%0)\nvl8re32.v v8, (%1)\nvl8re32.v v16, (%2)\n"
      "vl8re32.v v24, (%3)\nvsetvl zero, %4, %5\ncsrw vcsr, %6\ncsrw vstart, %7",
      "r"(words), "r"(&words[PQVP_VECTOR_MAX_VLEN / 4]), "r"(&words[PQVP_VECTOR_MAX_VLEN / 2]),
      "r"(&words[PQVP_VECTOR_MAX_VLEN - PQVP_VECTOR_MAX_VLEN / 4]), "r"(3 - task),
      "r"(vtypes[task]), "r"(7 - task), "r"(task + 1));
}

static void read_vector(struct vector_state* state) {
  pqvp_vector_enable();
  __asm__ volatile("csrr %0, 0xc21\ncsrr %1, 0xc20\ncsrrw %2, 0x008, zero\ncsrr %3, 0x00f"
                   : "=r"(state->vtype), "=r"(state->vl), "=r"(state->vstart), "=r"(state->vcsr));
  PQVP_VECTOR_ASM("vs8r.v v0, (%0)\nvs8r.v v8, (%1)\nvs8r.v v16, (%2)\nvs8r.v v24, (%3)",
                  "r"(state->words), "r"(&state->words[PQVP_VECTOR_MAX_VLEN / 4]),
                  "r"(&state->words[PQVP_VECTOR_MAX_VLEN / 2]),
                  "r"(&state->words[PQVP_VECTOR_MAX_VLEN - PQVP_VECTOR_MAX_VLEN / 4]));
}

static bool vector_is(const struct vector_state* expected) {
  static struct vector_state actual;
  read_vector(&actual);
  return memcmp(&actual, expected, sizeof actual) == 0;
}

static uint32_t vector_status(void) { return PQVP_CSR_READ(mstatus) >> 9 & 3; }

static void probe_vector(void) {
  enum { OFF, INITIAL, CLEAN, DIRTY };
  static struct pqvp_vector_context context, unused;
  static struct vector_state after_reset = {.vtype = 0x80000000}, expected;
  for (uint32_t task = 0; task < 3; ++task) {
    start_vector(task);
    read_vector(&expected);
    CHECK(expected.vstart == task + 1 && expected.vcsr == 7 - task);

    start_vector(task);
    if (task == 1) PQVP_CSR_CLEAR(mstatus, PQVP_MSTATUS_VS_INITIAL);
    pqvp_vector_save(&context);
    CHECK(vector_status() == INITIAL);
    CHECK(vector_is(&after_reset));
    start_vector((task + 1) % 3);
    if (task == 2) PQVP_CSR_CLEAR(mstatus, PQVP_MSTATUS_VS);
    pqvp_vector_restore(&context);
    CHECK(vector_status() == (task == 1 ? CLEAN : DIRTY));
    CHECK(all_zero(&context, sizeof context));
    CHECK(vector_is(&expected));
  }

  pqvp_vector_restore(&unused);
  CHECK(vector_status() == OFF);
  CHECK(vector_is(&after_reset));

  start_vector(0);
  pqvp_vector_save(&context);
  start_vector(1);
  pqvp_vector_wipe();
  pqvp_vector_save(&context);
  CHECK(all_zero(&context.vtype, sizeof context - sizeof context.status));
  pqvp_vector_restore(&unused);
  pqvp_vector_restore(&context);
  CHECK(vector_status() == INITIAL);
  CHECK(vector_is(&after_reset));
}

// Returns z^(m-1) times z, which is p modulo z^m, and so shows the format without cinfo.
static uint32_t reduced_power(void) {
  enum { ROW_BYTES = 512, PLANES = 8 };
  static _Alignas(ROW_BYTES) uint8_t a[PLANES][ROW_BYTES], b[PLANES][ROW_BYTES],
      d[PLANES][ROW_BYTES];
  a[4][0] = b[1][0] = 1;
  for (int plane = 0; plane < PLANES; ++plane) d[plane][0] = 0;
  cache_array_gf_multiply(d, a, b, 1);
  uint32_t result = 0;
  for (int plane = 0; plane < PLANES; ++plane) result |= (uint32_t)d[plane][0] << plane;
  return result;
}

static void probe_cache(void) {
  static struct pqvp_cache_context context, unused;
  cache_array_configure(5, 0x80000009);
  pqvp_cache_save(&context);
  cache_array_configure(8, 0x1b);
  CHECK(reduced_power() == 1 << 5);
  pqvp_cache_restore(&context);
  CHECK(reduced_power() == 0x09);
  CHECK(cache_info(CACHE_INFO_POLYNOMIAL) == 0x80000009);
  pqvp_cache_restore(&unused);
  CHECK(cache_info(CACHE_INFO_ARRAY_BITS) == 1 && cache_info(CACHE_INFO_POLYNOMIAL) == 1);
}

static void probe_csram(void) {
  static struct pqvp_csram_context context;
  static uint32_t area[2 * PQVP_CSRAM_LINE_WORDS];
  volatile uint32_t* const words = csram_address_of(10);
  pqvp_csram_keep(&context, 11, 2, area);
  for (uint32_t i = 0; i < 16; ++i) words[i] = pattern(1, i);
  // The save must see the result of an instruction that is still in the pipeline.
  csram_not(12, 12);
  pqvp_csram_save(&context);
  for (uint32_t i = 4; i < 12; ++i) CHECK(words[i] == 0);
  csram_broadcast32(11, 7);
  csram_broadcast32(12, 7);
  pqvp_csram_restore(&context);
  CHECK(all_zero(area, sizeof area));
  for (uint32_t i = 0; i < 16; ++i) CHECK((words[i] ^ pattern(1, i)) == (i / 4 == 2 ? ~0U : 0));

  pqvp_csram_release(&context);
  for (uint32_t i = 0; i < 16; ++i) CHECK(words[i] == (i >= 4 && i < 12 ? 0 : pattern(1, i)));
  words[4] = 1;
  pqvp_csram_save(&context);
  CHECK(words[4] == 1 && all_zero(area, sizeof area));
}

static volatile uint32_t* job_register(uint32_t offset) {
  return pqvp_register32(MCKEYCUTTER_BASE + offset);
}

static void probe_mckeycutter(void) {
  static struct pqvp_mckeycutter_context context;
  static uint32_t words[1024];
  volatile uint32_t* const arguments = job_register(MCKEYCUTTER_REG_SET);
  for (uint32_t i = 0; i < 7; ++i) arguments[i] = pattern(1, i);
  CHECK(pqvp_mckeycutter_save(&context));
  for (uint32_t i = 0; i < 7; ++i) CHECK(arguments[i] == 0);

  *job_register(MCKEYCUTTER_REG_SOURCE) = (uintptr_t)words;
  *job_register(MCKEYCUTTER_REG_DESTINATION) = (uintptr_t)words;
  *job_register(MCKEYCUTTER_REG_COUNT) = 1024;
  *job_register(MCKEYCUTTER_REG_RUN_BITS) = 10;
  *job_register(MCKEYCUTTER_REG_COMMAND) = MCKEYCUTTER_COMMAND_SORT;
  CHECK(!pqvp_mckeycutter_save(&context) && !pqvp_mckeycutter_restore(&context));
  while (*job_register(MCKEYCUTTER_REG_STATUS) == MCKEYCUTTER_STATUS_BUSY) continue;
  CHECK(!pqvp_mckeycutter_save(&context) && !pqvp_mckeycutter_restore(&context));
  CHECK(*job_register(MCKEYCUTTER_REG_STATUS) == MCKEYCUTTER_STATUS_DONE);
  *job_register(MCKEYCUTTER_REG_STATUS) = MCKEYCUTTER_STATUS_DONE;

  CHECK(pqvp_mckeycutter_restore(&context));
  CHECK(all_zero(&context, sizeof context));
  for (uint32_t i = 0; i < 7; ++i) CHECK(arguments[i] == pattern(1, i));
}

// The second round has a warm cache. As in a kernel, the compiler knows nothing of the context.
#define MEASURE(block, condition, prepare)             \
  for (int round = 0; round < 2; ++round) {            \
    static struct pqvp_##block##_context storage;      \
    struct pqvp_##block##_context* context = &storage; \
    __asm__ volatile("" : "+r"(context));              \
    prepare;                                           \
    PQVP_REGION_BEGIN(#block "_" #condition);          \
    pqvp_##block##_save(context);                      \
    __asm__ volatile("" : : : "memory");               \
    pqvp_##block##_restore(context);                   \
    PQVP_REGION_END();                                 \
  }

static void measure(void) {
  static uint32_t area[16 * PQVP_CSRAM_LINE_WORDS];
  MEASURE(tyrca, used, start_tyrca(0))
  MEASURE(tyrca, unused, tyrca_wipe())
  MEASURE(vector, used, start_vector(0))
  MEASURE(vector, unused, pqvp_vector_wipe())
  MEASURE(cache, unused, cache_array_configure(1, 1))
  MEASURE(csram, used, pqvp_csram_keep(context, 0, 16, area))
  MEASURE(csram, unused, pqvp_csram_release(context))
  MEASURE(mckeycutter, unused, pqvp_context_clear(job_register(MCKEYCUTTER_REG_SET), 7))
}

int main(void) {
  probe_tyrca();
  probe_vector();
  probe_cache();
  probe_csram();
  probe_mckeycutter();
  measure();
  printf("%d checks\n", checks);
  return 0;
}
