#pragma once

// The SHA-3 functions that mlkem-native asks for, on TYRCA.

#include <pqvp/tyrca.h>

#include "sponge.h"

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define SHA3_512_RATE 72

enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

static inline void hash_on_tyrca(size_t rate, uint8_t suffix, uint8_t* out, size_t out_bytes,
                                 const uint8_t* in, size_t in_bytes) {
  sponge_absorb(rate, suffix, in, in_bytes);
  sponge_squeeze(rate, out, out_bytes);
  tyrca_wipe();
}

static inline void mlk_sha3_256(uint8_t* out, const uint8_t* in, size_t bytes) {
  hash_on_tyrca(SHA3_256_RATE, SHA3_SUFFIX, out, 32, in, bytes);
}

static inline void mlk_sha3_512(uint8_t* out, const uint8_t* in, size_t bytes) {
  hash_on_tyrca(SHA3_512_RATE, SHA3_SUFFIX, out, 64, in, bytes);
}

static inline void mlk_shake256(uint8_t* out, size_t out_bytes, const uint8_t* in, size_t bytes) {
  hash_on_tyrca(SHAKE256_RATE, SHAKE_SUFFIX, out, out_bytes, in, bytes);
}

// The state is in TYRCA, so a context holds nothing.
typedef char mlk_shake128ctx;

#define mlk_shake128_init(context) ((void)(context))
#define mlk_shake128_absorb_once(context, in, bytes) \
  sponge_absorb(SHAKE128_RATE, SHAKE_SUFFIX, in, bytes)
#define mlk_shake128_squeezeblocks(out, blocks, context) \
  sponge_squeeze(SHAKE128_RATE, out, SHAKE128_RATE*(blocks))
#define mlk_shake128_release(context) tyrca_wipe()
