// Number theory, in which the divisors vary and so need the divider.

#include "program.h"

enum { ROUNDS = 330000 };

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
  while (b != 0) {
    const uint32_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// The modulus has at most 16 bits, so that products fit.
static uint32_t power(uint32_t base, uint32_t exponent, uint32_t modulus) {
  uint32_t result = 1;
  for (base %= modulus; exponent != 0; exponent >>= 1) {
    if (exponent & 1) result = result * base % modulus;
    base = base * base % modulus;
  }
  return result;
}

static int32_t bezout_coefficient(int32_t a, int32_t b) {
  int32_t coefficient = 1;
  int32_t next = 0;
  while (b != 0) {
    const int32_t quotient = a / b;
    const int32_t rest = a - quotient * b;
    const int32_t following = coefficient - quotient * next;
    a = b;
    b = rest;
    coefficient = next;
    next = following;
  }
  return coefficient;
}

static uint32_t sum_of_prime_factors(uint32_t number) {
  uint32_t sum = 0;
  for (uint32_t divisor = 2; divisor * divisor <= number; divisor += 1 + (divisor & 1)) {
    for (; number % divisor == 0; number /= divisor) sum += divisor;
  }
  return sum + number;
}

static uint32_t sum_of_digits(uint32_t number, uint32_t base) {
  uint32_t sum = 0;
  for (; number != 0; number /= base) sum += number % base;
  return sum;
}

uint32_t run(void) {
  uint32_t random = 2;
  uint32_t checksum = 0;
  for (uint32_t round = 0; round < ROUNDS; ++round) {
    const uint32_t a = next_random(&random);
    const uint32_t b = next_random(&random);
    checksum = mix(checksum, greatest_common_divisor(a, b));
    checksum = mix(checksum, power(a, b, (a >> 16) | 1));
    checksum = mix(checksum, bezout_coefficient((int32_t)(a >> 2), -(int32_t)(b >> 2)));
    checksum = mix(checksum, sum_of_prime_factors(a >> 12));
    checksum = mix(checksum, sum_of_digits(b, 2 + round % 35));
  }
  return checksum;
}
