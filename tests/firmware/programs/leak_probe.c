// Deliberate leaks, one for each path that a secret can take. `leak_probe NAME` takes one, and
// `leak_probe NAME public` does the same with the data not marked.
#include <pqvp/cache.h>
#include <pqvp/csram.h>
#include <pqvp/hints.h>
#include <pqvp/mckeycutter.h>
#include <pqvp/memory.h>
#include <pqvp/tyrca.h>
#include <pqvp/vector.h>
#include <stdio.h>
#include <string.h>

enum { WORDS = 2048 };
// All are zero, so a secret that is added to an operand leaves it valid.
static _Alignas(512) uint32_t secret[WORDS], other[WORDS], result[WORDS];
static uint8_t public_key[261120] PQVP_UNINITIALIZED;
static uint32_t record[8192] PQVP_UNINITIALIZED;

#define INLINE static inline __attribute__((always_inline))

INLINE uint32_t first_of(const void* words) { return *(const volatile uint32_t*)words; }
INLINE void branch_on(uint32_t word) { __asm__ volatile("beqz %0, 1f\n1:" : : "r"(word)); }
INLINE void keep(uint32_t word) { __asm__ volatile("" : : "r"(word)); }
INLINE void* line(uint32_t number) { return csram_address_of(number); }
INLINE void load_vectors(void) {
  pqvp_vector_enable();
  PQVP_VECTOR_ASM("vsetivli x0, 4, e32, m1, tu, mu\nvle32.v v1, (%0)\nvle32.v v2, (%1)",
                  "r"(secret), "r"(other));
}
INLINE void branch_on_v3(void) {
  PQVP_VECTOR_ASM("vse32.v v3, (%0)", "r"(result));
  branch_on(first_of(result));
}
INLINE void run(struct mckeycutter_job job) { mckeycutter_run(&job); }

#define S first_of(secret)
#define ASM(text, ...) __asm__ volatile(text : : __VA_ARGS__ : "t0", "memory")
#define VECTOR(text, ...) \
  load_vectors();         \
  PQVP_VECTOR_ASM(text, __VA_ARGS__)
#define THROUGH_V3(text) \
  VECTOR(text, "r"(S));  \
  branch_on_v3()
#define THROUGH_CACHE(call)       \
  cache_array_configure(8, 0x1b); \
  call;                           \
  branch_on(first_of(result))
#define THROUGH_CSRAM(call)    \
  memcpy(line(0), secret, 16); \
  call;                        \
  branch_on(first_of(line(2)))

// clang-format off
#define PATHS(X) \
  X(branch, branch_on(S)) \
  X(load, keep(first_of(other + S))) \
  X(store, ((volatile uint32_t*)other)[S] = 0) \
  X(jump, ASM("la t0, 1f\nadd t0, t0, %0\njr t0\n1:", "r"(S))) \
  X(dividend, ASM("divu t0, %0, %1", "r"(S), "r"(3))) \
  X(divisor, ASM("rem t0, %1, %0", "r"(S), "r"(3))) \
  X(memory, memcpy((char*)result + 1, secret, 9); branch_on(first_of(result + 1))) \
  X(scratch_csr, ASM("csrw mscratch, %0\ncsrr t0, mscratch\nbeqz t0, 1f\n1:", "r"(S))) \
  X(control_csr, ASM("csrs mie, %0", "r"(S))) \
  X(timer, *pqvp_register32(0x02004004) = ~S) \
  X(tyrca_ring, tyrca_ring_low(S, 1); tyrca_ring_high(0, 0); tyrca_ring_middle(0, 0); \
                branch_on(tyrca_ring_finish())) \
  X(tyrca_field, branch_on(tyrca_gf_reduce_low(tyrca_gf_clmul0(S, 3), 0x1d))) \
  X(tyrca_keccak, tyrca_keccak_write(0, S); tyrca_keccak_permute(); branch_on(tyrca_keccak_read(49))) \
  X(tyrca_index, tyrca_keccak_write(S, 0)) \
  X(cache_copied, THROUGH_CACHE(cache_copy(result, secret, 1))) \
  X(cache_logic, THROUGH_CACHE(cache_xor(result, other, secret, 1))) \
  X(cache_mask, THROUGH_CACHE(cache_set(result, S, 1))) \
  X(cache_compare, branch_on(cache_differ(other, secret, 1))) \
  X(cache_product, THROUGH_CACHE(cache_array_gf_multiply(result, other, secret, 1))) \
  X(cache_planes, THROUGH_CACHE(cache_to_planes(result, secret, 1))) \
  X(cache_address, cache_copy(result, other + S, 1)) \
  X(cache_count, cache_differ(other, result, 1 + S)) \
  X(cache_setting, cache_array_configure(8, 0x1b + S)) \
  X(csram_memory, memcpy(line(2), secret, 16); branch_on(first_of(line(2)))) \
  X(csram_lanes, THROUGH_CSRAM(csram_add16(2, 0, 1))) \
  X(csram_value, THROUGH_CSRAM(csram_broadcast8(2, S))) \
  X(csram_flags, THROUGH_CSRAM(csram_not(3, 1); csram_compare32(4, 0, 1); csram_copy_if_eq32(2, 3, 4))) \
  X(csram_source, csram_copy(2, S)) \
  X(csram_destination, csram_copy(S, 2)) \
  X(vector_lanes, THROUGH_V3("vadd.vv v3, v1, v2")) \
  X(vector_scalar, THROUGH_V3("vmv.v.x v3, %0")) \
  X(vector_merge, THROUGH_V3("vmseq.vi v0, v1, 0\nvmerge.vim v3, v2, 1, v0")) \
  X(vector_gather, THROUGH_V3("vrgather.vv v3, v2, v1")) \
  X(vector_reduction, THROUGH_V3("vredxor.vs v3, v1, v2")) \
  X(vector_to_core, VECTOR("vmv.x.s %0, v1\nbeqz %0, 1f\n1:", "r"(S))) \
  X(vector_length, VECTOR("vsetvli x0, %0, e32, m1, tu, mu", "r"(S))) \
  X(vector_base, VECTOR("vle32.v v3, (%0)", "r"(other + S))) \
  X(vector_stride, VECTOR("vlse32.v v3, (%0), %1", "r"(other), "r"(S))) \
  X(vector_index, VECTOR("vluxei32.v v3, (%0), v1", "r"(other))) \
  X(vector_mask, VECTOR("vmseq.vi v0, v1, 0\nvse32.v v2, (%0), v0.t", "r"(result))) \
  X(vector_division, VECTOR("vdivu.vx v3, v1, %0", "r"(3))) \
  X(mckeycutter_sort, run(mckeycutter_sort_job(result, secret, 8, 3)); branch_on(first_of(result + 7))) \
  X(mckeycutter_key, run(mckeycutter_key_job(0, public_key, record, secret)); branch_on(first_of(record))) \
  X(mckeycutter_count, run(mckeycutter_sort_job(result, other, 8 + S, 3))) \
  X(masked_off, ASM("slli t0, %0, 8\nandi t0, t0, 0xff\nbeqz t0, 1f\n1:", "r"(S))) \
  X(overwritten, *(volatile uint32_t*)secret = 1; branch_on(S)) \
  X(released, PQVP_PUBLIC(secret, 4); branch_on(S)) \
  X(cache_masked_off, THROUGH_CACHE(cache_and(result, other, secret, 1))) \
  X(csram_other_lane, memcpy((char*)line(0) + 4, secret, 4); csram_add32(2, 0, 1); \
                      branch_on(first_of(line(2)))) \
  X(vector_other_lane, THROUGH_V3("vslideup.vi v3, v1, 1")) \
  X(mckeycutter_other_run, PQVP_PUBLIC(secret, 16); run(mckeycutter_sort_job(result, secret, 8, 2)); \
                           branch_on(first_of(result + 3)))

#define DEFINE(name, ...) static void name##_path(void) { __VA_ARGS__; }
#define LIST(name, ...) {#name, name##_path},
// clang-format on

PATHS(DEFINE)

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    void (*take)(void);
  } paths[] = {PATHS(LIST)};
  PQVP_SECRET(secret, sizeof secret);
  if (argc > 2) PQVP_PUBLIC(secret, sizeof secret);
  for (size_t i = 0; argc > 1 && i < sizeof paths / sizeof *paths; i++) {
    if (strcmp(argv[1], paths[i].name) != 0) continue;
    paths[i].take();
    return 0;
  }
  return 2;
}
