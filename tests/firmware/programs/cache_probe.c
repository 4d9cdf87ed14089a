// Checks each function of <pqvp/cache.h> against plain C. Prints the geometry, a line for each
// difference, and the number of checks.

#include <pqvp/cache.h>
#include <stdio.h>

enum { BUFFER_BYTES = 32 * 1024, BITS = 12, POLYNOMIAL = 0x009, PLANE_LINES = 2 };

static _Alignas(4096) uint16_t buffers[6][BUFFER_BYTES / 2];
static uint16_t* const a = buffers[0];
static uint16_t* const b = buffers[1];
static uint16_t* const d = buffers[2];
static uint16_t* const planes_a = buffers[3];
static uint16_t* const planes_b = buffers[4];
static uint16_t* const planes_d = buffers[5];

static unsigned checks;
static unsigned failures;

static void check(bool passed, const char* name, size_t lines) {
  ++checks;
  if (passed) return;
  ++failures;
  printf("%s is wrong on %zu lines\n", name, lines);
}

static bool equal16(uint32_t x, uint32_t y) { return (x ^ y) << 16 == 0; }

static void fill_randomly(uint16_t* numbers) {
  static uint32_t state = 1;
  for (size_t i = 0; i < BUFFER_BYTES / 2; ++i) {
    state = state * 1664525 + 1013904223;
    numbers[i] = (uint16_t)(state >> 16);
  }
}

// Runs `operation`, after which the first `count` numbers of d must be `expected`, a function of i.
// The next must be as it was, which catches a wrong line count.
#define CHECK_RESULT(operation, count, expected)                          \
  do {                                                                    \
    const uint16_t guard = 0x5aa5;                                        \
    for (size_t i = 0; i <= (count); ++i) d[i] = guard;                   \
    operation;                                                            \
    bool same = d[count] == guard;                                        \
    for (size_t i = 0; i < (count); ++i) same &= equal16(d[i], expected); \
    check(same, #operation, lines);                                       \
  } while (0)

CACHE_INLINE void check_line_operations(size_t lines) {
  const size_t count = lines * cache_line_bytes() / 2;
  CHECK_RESULT(cache_and(d, a, b, lines), count, a[i] & b[i]);
  CHECK_RESULT(cache_or(d, a, b, lines), count, a[i] | b[i]);
  CHECK_RESULT(cache_xor(d, a, b, lines), count, a[i] ^ b[i]);
  CHECK_RESULT(cache_not(d, a, lines), count, ~a[i]);
  CHECK_RESULT(cache_set(d, 0, lines), count, 0);
  CHECK_RESULT(cache_set(d, 2, lines), count, UINT16_MAX);
  CHECK_RESULT(cache_copy(d, a, lines), count, a[i]);
  check(!cache_differ(d, a, lines), "cache_differ of equals", lines);
  d[count - 1] ^= 0x8000;
  check(cache_differ(d, a, lines), "cache_differ in the last bit", lines);
}

static uint32_t low_bits(uint32_t value) { return value % (1 << BITS); }

static uint32_t gf_product(uint32_t x, uint32_t y) {
  uint32_t product = 0;
  for (unsigned bit = BITS; bit-- > 0;) {
    product = low_bits(product << 1) ^ (product >> (BITS - 1)) * POLYNOMIAL;
    product ^= (y >> bit & 1) * low_bits(x);
  }
  return product;
}

static bool planes_hold(const uint16_t* planes, const uint16_t* numbers, size_t lines) {
  const size_t row_lines = cache_row_lines();
  const size_t stride = (lines + row_lines - 1) / row_lines * row_lines * cache_line_bytes() / 2;
  for (size_t i = 0; i < 8 * lines * cache_line_bytes(); ++i) {
    for (size_t k = 0; k < BITS; ++k) {
      if ((planes[k * stride + i / 16] >> i % 16 & 1) != (numbers[i] >> k & 1)) return false;
    }
  }
  return true;
}

CACHE_INLINE void check_bit_arrays(size_t lines) {
  const size_t count = 8 * lines * cache_line_bytes();
  cache_array_configure(BITS, POLYNOMIAL);
  cache_to_planes(planes_a, a, lines);
  cache_to_planes(planes_b, b, lines);
  check(planes_hold(planes_a, a, lines), "cache_to_planes", lines);
  CHECK_RESULT(cache_from_planes(d, planes_a, lines), count, low_bits(a[i]));

  cache_array_add(planes_d, planes_a, planes_b, lines);
  CHECK_RESULT(cache_from_planes(d, planes_d, lines), count, low_bits(a[i] + b[i]));
  cache_array_multiply(planes_d, planes_a, planes_b, lines);
  CHECK_RESULT(cache_from_planes(d, planes_d, lines), count, low_bits((uint32_t)a[i] * b[i]));
  cache_array_gf_multiply(planes_d, planes_a, planes_b, lines);
  CHECK_RESULT(cache_from_planes(d, planes_d, lines), count, gf_product(a[i], b[i]));
}

// With any argument, it asks for one line too many.
int main(int argc, char** argv) {
  (void)argv;
  if (argc > 1) cache_set(d, 0, CACHE_MAX_LINES + 1);
  printf("%zu %zu %zu\n", cache_line_bytes(), cache_row_lines(), cache_total_bytes());
  fill_randomly(a);
  fill_randomly(b);

  // Constant counts, then counts in a register.
  check_line_operations(1);
  check_line_operations(33);
  check_line_operations(CACHE_MAX_LINES);
  check_bit_arrays(PLANE_LINES);
  for (volatile size_t lines = 1; lines <= CACHE_MAX_LINES; ++lines) check_line_operations(lines);
  for (volatile size_t lines = 1; lines <= 3; ++lines) check_bit_arrays(lines);

  printf("%u checks\n", checks);
  return failures != 0;
}
