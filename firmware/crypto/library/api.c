// The build defines how deep each operation's stack goes, from firmware/stack-depths.txt.

#include "firmware/crypto/library/api.h"

#include <string.h>

#include "firmware/crypto/library/call.h"

int crypto_kem_keypair(uint8_t* public_key, uint8_t* secret_key) {
  enum kem_result result = begin_call("keypair");
  if (result == KEM_DONE) {
    begin_key_generation();
    result = end_key_generation(scheme_keypair(public_key, secret_key));
  }
  if (result != KEM_DONE) {
    memset(public_key, 0, kem.public_key_bytes);
    memset(secret_key, 0, kem.secret_key_bytes);
  }
  return end_call(result, KEM_KEYPAIR_STACK);
}

int crypto_kem_enc(uint8_t* ciphertext, uint8_t* shared_secret, const uint8_t* public_key) {
#ifdef MCELIECE_SET
  scheme_prepare_key(public_key);
#endif
  enum kem_result result = begin_call("encaps");
  if (result == KEM_DONE) result = scheme_encaps(ciphertext, shared_secret, public_key);
  if (result != KEM_DONE) {
    memset(ciphertext, 0, kem.ciphertext_bytes);
    memset(shared_secret, 0, kem.shared_secret_bytes);
  }
  return end_call(result, KEM_ENCAPS_STACK);
}

int crypto_kem_dec(uint8_t* shared_secret, const uint8_t* ciphertext, const uint8_t* secret_key) {
  enum kem_result result = begin_call("decaps");
  if (result == KEM_DONE) result = scheme_decaps(shared_secret, ciphertext, secret_key);
  if (result != KEM_DONE) memset(shared_secret, 0, kem.shared_secret_bytes);
  return end_call(result, KEM_DECAPS_STACK);
}

#ifndef KEM_PREFIX
const char* kem_unfit_hardware(const char** cause) { return unfit_block(cause); }
#endif
