#pragma once

// What every bundled image gives its main program, which links exactly one scheme. An application
// uses a library instead: see <pqvp/kem.h>.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct kem_description {
  const char* name;
  size_t public_key_bytes;
  size_t secret_key_bytes;
  size_t ciphertext_bytes;
  size_t shared_secret_bytes;
};

extern const struct kem_description kem;

// Each is a top-level region. Secret keys and shared secrets come back marked as secret.
//
// False means a malformed public input: padding bits set, in mceliece6960119 and its f variant.
// A ciphertext that merely fails to decrypt gives true and an unrelated secret.
void kem_keypair(uint8_t* public_key, uint8_t* secret_key);
bool kem_encaps(uint8_t* ciphertext, uint8_t* shared_secret, const uint8_t* public_key);
bool kem_decaps(uint8_t* shared_secret, const uint8_t* ciphertext, const uint8_t* secret_key);

// An image may have several ways to encapsulate, all with the same result. Variant 0 is the
// default, and the name is null past the last. One that rearranges the key first does so in a
// top-level region of its own.
const char* kem_variant_name(size_t index);
void kem_choose_variant(size_t index);
