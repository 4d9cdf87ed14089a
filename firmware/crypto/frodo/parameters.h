#pragma once

// What depends on FrodoKEM's size. The build defines FRODO_N as 640, 976 or 1344.
//
// FRODO_NOISE_TABLE is the cumulative distribution of a sample's magnitude, out of 2^15.

#if FRODO_N == 640
enum { FRODO_MODULUS_BITS = 15, FRODO_MESSAGE_BITS = 2 };
#define FRODO_HASH_START shake128_start
#define FRODO_NOISE_TABLE \
  4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766
#elif FRODO_N == 976
enum { FRODO_MODULUS_BITS = 16, FRODO_MESSAGE_BITS = 3 };
#define FRODO_HASH_START shake256_start
#define FRODO_NOISE_TABLE 5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766
#elif FRODO_N == 1344
enum { FRODO_MODULUS_BITS = 16, FRODO_MESSAGE_BITS = 4 };
#define FRODO_HASH_START shake256_start
#define FRODO_NOISE_TABLE 9142, 23462, 30338, 32361, 32725, 32765
#else
#error "FRODO_N names no parameter set"
#endif

enum {
  FRODO_NBAR = 8,  // The short side of every matrix but A.
  FRODO_LONG_ENTRIES = FRODO_N * FRODO_NBAR,
  FRODO_SQUARE_ENTRIES = FRODO_NBAR * FRODO_NBAR,
  FRODO_SECRET_BYTES = FRODO_SQUARE_ENTRIES * FRODO_MESSAGE_BITS / 8,  // Also of a message.
};
