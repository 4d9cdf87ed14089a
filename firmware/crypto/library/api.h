#pragma once

// The NIST API, without the prefix that a library gives it. The results are those of <pqvp/kem.h>.

#include <pqvp/kem.h>

int crypto_kem_keypair(uint8_t* public_key, uint8_t* secret_key);
int crypto_kem_enc(uint8_t* ciphertext, uint8_t* shared_secret, const uint8_t* public_key);
int crypto_kem_dec(uint8_t* shared_secret, const uint8_t* ciphertext, const uint8_t* secret_key);

// Only the images have this. After PQVP_KEM_UNFIT_HARDWARE, it says what went wrong, and why.
const char* kem_unfit_hardware(const char** cause);
