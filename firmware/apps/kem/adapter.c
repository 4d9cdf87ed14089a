// The functions of kem.h in a tuned image, where they call the same NIST API that a library has.

#include "firmware/apps/kem/adapter.h"

#include <stdio.h>
#include <stdlib.h>

#include "firmware/crypto/kem.h"
#include "firmware/crypto/library/api.h"

bool check_status(int status) {
  if (status == PQVP_KEM_OK || status == PQVP_KEM_MALFORMED) return status == PQVP_KEM_OK;
  if (status == PQVP_KEM_NO_RANDOMNESS) {
    fputs("error: the TRNG has failed, so there is no randomness\n", stderr);
  } else {
    const char* cause;
    const char* problem = kem_unfit_hardware(&cause);
    fprintf(stderr, "error: %s: %s\n", problem, cause);
  }
  exit(EXIT_FAILURE);
}

void kem_keypair(uint8_t* public_key, uint8_t* secret_key) {
  check_status(crypto_kem_keypair(public_key, secret_key));
}

bool kem_encaps(uint8_t* ciphertext, uint8_t* shared_secret, const uint8_t* public_key) {
  return check_status(crypto_kem_enc(ciphertext, shared_secret, public_key));
}

bool kem_decaps(uint8_t* shared_secret, const uint8_t* ciphertext, const uint8_t* secret_key) {
  return check_status(crypto_kem_dec(shared_secret, ciphertext, secret_key));
}
