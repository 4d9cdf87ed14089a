// Calibrates the core: small kernels of the kinds that cryptographic and control firmware has.
// None of this code is in the programs on which the estimate is validated.
#include <pqvp/clint.h>
#include <pqvp/csr.h>
#include <pqvp/trap.h>
#include <pqvp/tyrca.h>

#include "calibration.h"

enum { WORDS = 256 };

static uint32_t a[WORDS], b[WORDS], c[WORDS];
static volatile uint32_t result;

static uint32_t rotate(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

static void add_rotate_xor(void) {
  for (int i = 0; i < WORDS; i += 4) {
    uint32_t w = a[i], x = a[i + 1], y = a[i + 2], z = a[i + 3];
    for (int round = 0; round < 4; ++round) {
      z = rotate(z ^ (w += x), 16);
      x = rotate(x ^ (y += z), 12);
      z = rotate(z ^ (w += x), 8);
      x = rotate(x ^ (y += z), 7);
    }
    a[i] = w, a[i + 1] = x, a[i + 2] = y, a[i + 3] = z;
  }
}

static void message_schedule(void) {
  for (int i = 16; i < WORDS; ++i) {
    const uint32_t x = a[i - 15], y = a[i - 2];
    a[i] = a[i - 16] + a[i - 7] + (rotate(x, 25) ^ rotate(x, 14) ^ x >> 3) +
           (rotate(y, 15) ^ rotate(y, 13) ^ y >> 10);
  }
}

static void crc_by_bits(void) {
  uint32_t crc = 0;
  for (int i = 0; i < WORDS; ++i) {
    crc ^= a[i];
    for (int bit = 0; bit < 32; ++bit) crc = crc >> 1 ^ (0xedb88320U & -(crc & 1));
  }
  result = crc;
}

static void crc_by_table(void) {
  const uint8_t* bytes = (const uint8_t*)a;
  uint32_t crc = 0;
  for (size_t i = 0; i < sizeof a; ++i) crc = crc >> 8 ^ b[(crc ^ bytes[i]) % WORDS];
  result = crc;
}

static void substitute(void) {
  uint8_t* bytes = (uint8_t*)a;
  const uint8_t* box = (const uint8_t*)b;
  for (size_t i = 1; i < sizeof a; ++i) bytes[i] = box[bytes[i]] ^ bytes[i - 1];
}

static void logic_on_rows(void) {
#pragma GCC unroll 8
  for (int i = 0; i < WORDS; ++i) c[i] ^= (a[i] & b[i]) | (~a[i] & b[WORDS - 1 - i]);
}

static void exchange_bits(void) {
#pragma GCC unroll 4
  for (int i = 0; i < WORDS; ++i) {
    const uint32_t different = (a[i] >> 2 ^ b[i]) & 0x33333333U;
    a[i] ^= different << 2;
    b[i] ^= different;
  }
}

static void copy_words(void) {
  volatile uint32_t* to = c;
#pragma GCC unroll 4
  for (int i = 0; i < WORDS; ++i) to[i] = a[i];
}

static void select_by_mask(void) {
  const uint32_t wanted = a[0] % WORDS;
  for (uint32_t i = 0; i < WORDS; ++i) c[i] |= b[i] & -(uint32_t)(i == wanted);
}

static void filter(void) {
  for (int i = 0; i < WORDS - 16; ++i) {
    int32_t sum = 0;
    for (int tap = 0; tap < 16; ++tap) sum += (int16_t)a[i + tap] * (int8_t)b[tap];
    c[i] = (uint32_t)(sum >> 8);
  }
}

static void butterflies(void) {
  enum { MODULUS = 12289, RECIPROCAL = (1 << 18) / MODULUS };
#pragma GCC unroll 4
  for (int i = 0; i < WORDS; ++i) {
    uint32_t product = (a[i] & 0x3fff) * (b[i] & 0x3fff);
    product -= ((product >> 10) * RECIPROCAL >> 8) * MODULUS;
    a[i] = c[i] - product;
    c[i] += product;
  }
}

static void long_product(void) {
  for (int i = 0; i < 16; ++i) {
    uint64_t carry = 0;
    for (int j = 0; j < 16; ++j) {
      carry += (uint64_t)a[i] * b[j] + c[i + j];
      c[i + j] = (uint32_t)carry;
      carry >>= 32;
    }
  }
}

static void format_text(void) {
  for (int i = 0; i < 16; ++i) {
    snprintf((char*)c, sizeof c, "item %d is %lx, or %s", i, (unsigned long)a[i], "so they say");
    result = strlen((char*)c);
  }
}

static void search(void) {
  for (uint32_t i = 0; i < WORDS; ++i) {
    uint32_t low = 0, high = WORDS;
    while (high - low > 1) {
      const uint32_t middle = (low + high) / 2;
      if (b[middle] < a[i]) {
        low = middle;
      } else {
        high = middle;
      }
    }
    c[i] = low;
  }
}

static void sieve(void) {
  volatile uint8_t* is_composite = (uint8_t*)c;
  for (size_t step = 2; step < 32; ++step) {
    for (size_t i = step * step; i < sizeof c; i += step) is_composite[i] = 1;
  }
}

__attribute__((noinline)) static uint32_t paths(uint32_t right, uint32_t down) {
  return right == 0 || down == 0 ? 1 : paths(right - 1, down) + (paths(right, down - 1) | 1);
}

static void calls(void) { result = paths(6, 6); }

static void poll_device(void) {
  const uint64_t end = pqvp_clint_time() + 1000;
  while (pqvp_clint_time() < end) continue;
}

static void sleep_on_timer(void) {
  PQVP_CSR_SET(mie, 1U << PQVP_TIMER_INTERRUPT);
  pqvp_clint_set_alarm(pqvp_clint_time() + 100);
  __asm__ volatile("wfi");
}

static void wait_for_coprocessor(void) {
  for (int i = 0; i < WORDS; ++i) tyrca_keccak_permute();
}

static void feed_coprocessor(void) {
#pragma GCC unroll 4
  for (int i = 0; i < WORDS; ++i) c[i] ^= tyrca_ring_low(a[i], b[i]) ^ tyrca_ring_high(b[i], c[i]);
}

#ifdef __riscv_zbc
static void carry_less_hash(void) {
  uint32_t hash = 1;
#pragma GCC unroll 4
  for (int i = 0; i < WORDS; ++i) {
    uint32_t low, high;
    __asm__("clmul %0, %1, %2" : "=r"(low) : "r"(hash ^ a[i]), "r"(b[i]));
    __asm__("clmulh %0, %1, %2" : "=r"(high) : "r"(hash ^ a[i]), "r"(b[i]));
    hash = low ^ high ^ high << 7;
  }
  result = hash;
}
#endif

int main(int argc, char** argv) {
  static const struct kernel kernels[] = {
      KERNEL(add_rotate_xor),
      KERNEL(message_schedule),
      KERNEL(crc_by_bits),
      KERNEL(crc_by_table),
      KERNEL(substitute),
      KERNEL(logic_on_rows),
      KERNEL(exchange_bits),
      KERNEL(copy_words),
      KERNEL(select_by_mask),
      KERNEL(filter),
      KERNEL(butterflies),
      KERNEL(long_product),
      KERNEL(format_text),
      KERNEL(search),
      KERNEL(sieve),
      KERNEL(calls),
      KERNEL(poll_device),
      KERNEL(sleep_on_timer),
      KERNEL(wait_for_coprocessor),
      KERNEL(feed_coprocessor),
#ifdef __riscv_zbc
      KERNEL(carry_less_hash),
#endif
  };
  randomize(a, WORDS);
  randomize(b, WORDS);
  randomize(c, WORDS);
  return run_kernel(argc, argv, kernels, COUNT(kernels), 16);
}
