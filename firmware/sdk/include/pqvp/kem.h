#pragma once

// What all the KEM libraries share. Each scheme's own header, such as <pqvp/kem/hqc-128.h>,
// includes this one.

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a library's functions return. After a failure, their outputs are all zero.
enum {
  PQVP_KEM_OK = 0,
  PQVP_KEM_MALFORMED = -1,       // A public key or a ciphertext has padding bits set.
  PQVP_KEM_NO_RANDOMNESS = -2,   // pqvp_randombytes failed.
  PQVP_KEM_UNFIT_HARDWARE = -3,  // A block is too small for the back end, or refused a job.
  PQVP_KEM_MISUSED = -4,         // A key in pieces had too many or too few bytes, or no open state.
};

// The application defines this. It fills `out` with secret random bytes and returns 0, or else
// returns any other value.
int pqvp_randombytes(uint8_t* out, size_t bytes);

// McEliece's `cache` and `best` keep large operands on the stack, unless the application defines
// these two and lends them other memory. The first may return NULL to leave a request to the stack.
// Loans come back wiped, the latest first.
void* pqvp_kem_borrow(size_t bytes);
void pqvp_kem_give_back(void* memory, size_t bytes);

#ifdef __cplusplus
}
#endif
