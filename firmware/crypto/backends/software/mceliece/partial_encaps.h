#pragma once

// An encapsulation that sees each byte of the public key once, in order.

#include "firmware/crypto/mceliece/hooks.h"

// Where T starts inside a byte, the part of the error that it meets needs a shifted copy.
enum { SHIFTED_TAIL_BYTES = MCELIECE_T_START_BIT == 0 ? 0 : MCELIECE_KEY_ROW_BYTES };
enum { SHIFTED_TAIL_START = 4 * ERROR_WORDS };

struct __attribute__((may_alias)) partial_encaps {
  _Alignas(4) uint8_t error[SHIFTED_TAIL_START + SHIFTED_TAIL_BYTES];
  uint8_t syndrome[MCELIECE_CIPHERTEXT_BYTES];
};

enum kem_result partial_encaps_start(struct partial_encaps* encaps) __attribute__((noinline));

// `piece` is the part of the key that starts at `offset`.
enum kem_result partial_encaps_update(struct partial_encaps* encaps, const uint8_t* piece,
                                      size_t offset, size_t bytes) __attribute__((noinline));

void partial_encaps_finish(uint8_t* ciphertext, uint8_t* shared_secret,
                           const struct partial_encaps* encaps) __attribute__((noinline));
