#pragma once

// Key generation that never holds the public key, and can make any row of it on demand.

#include "firmware/crypto/backends/software/mceliece/fft.h"
#include "firmware/crypto/mceliece/hooks.h"

// All of this is secret but `row`.
struct __attribute__((may_alias)) key_reader {
  uint32_t inverse[SQUARE_ROWS][ROW_STRIDE];  // Of the parity-check matrix's left square.
  union {
    struct mceliece_ordering ordering;  // Until the secret key is complete.
    struct {
      struct fft_constants constants;
      sliced_gf weights[FFT_WORDS];  // Plane k is the top bit of z^k / g(x).
    };
  };
  uint8_t control_bits[MCELIECE_CONTROL_BYTES];
  uint8_t row[MCELIECE_KEY_ROW_BYTES];  // The one that is being read.
  gf g[MCELIECE_T + 1];
};

// Makes the secret key, and all that the public key follows from.
enum kem_result key_reader_start(struct key_reader* reader, uint8_t* secret_key)
    __attribute__((noinline));

// Writes the key's next bytes, which start at `offset`. Returns false if they were all at hand, so
// that it touched no secret.
bool key_reader_read(struct key_reader* reader, uint8_t* out, size_t offset, size_t bytes)
    __attribute__((noinline));
