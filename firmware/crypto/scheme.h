#pragma once

// The three operations, as each scheme defines them. They are built in one of two ways:
//
// - With KEM_NIST_API, in the libraries and the tuned images, library/api.c calls them. It opens
// the
//   operation's region, so that it can wipe what they leave before the region ends.
// - Without it, in the images of `reference` and the papers, they are themselves the functions of
//   kem.h. Nothing then lies between the main program and the code that a paper measured.

#include <pqvp/hints.h>

#include "firmware/crypto/kem.h"

// The first two are kem.h's false and true, and the only results in a baseline image.
enum kem_result { KEM_MALFORMED, KEM_DONE, KEM_NO_RANDOMNESS, KEM_UNFIT_HARDWARE, KEM_MISUSED };

#ifdef KEM_NIST_API
// Never inlined, so that all that an operation leaves is below its caller's frame.
#define OPERATION(baseline_name) __attribute__((noinline))
#define OPERATION_BEGIN(name) ((void)0)
#define OPERATION_END() ((void)0)
#else
#define OPERATION(baseline_name) __asm__(#baseline_name)
#define OPERATION_BEGIN(name) PQVP_REGION_BEGIN(name)
#define OPERATION_END() PQVP_REGION_END()
#endif

enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key) OPERATION(kem_keypair);
enum kem_result scheme_encaps(uint8_t* ciphertext, uint8_t* shared_secret,
                              const uint8_t* public_key) OPERATION(kem_encaps);
enum kem_result scheme_decaps(uint8_t* shared_secret, const uint8_t* ciphertext,
                              const uint8_t* secret_key) OPERATION(kem_decaps);

// ---- Only Classic McEliece has the rest. ----

// Some of its variants rearrange the key before they encapsulate.
void scheme_prepare_key(const uint8_t* public_key);

// What an encapsulation does before and after it multiplies the key by `error`, which is aligned to
// four bytes. The first returns false if there was no randomness. For the second, `ciphertext`
// starts with the product.
bool scheme_draw_error(uint8_t* error);
void scheme_finish_encaps(uint8_t* ciphertext, uint8_t* shared_secret, const uint8_t* error);
