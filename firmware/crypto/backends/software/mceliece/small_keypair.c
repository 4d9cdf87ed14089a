// A whole key pair in little memory, by reading the public key in one piece.

#include "firmware/crypto/backends/software/mceliece/key_reader.h"
#include "firmware/crypto/mceliece/hooks.h"

enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key) {
  struct key_reader reader;
  const enum kem_result result = key_reader_start(&reader, secret_key);
  if (result == KEM_DONE) key_reader_read(&reader, public_key, 0, MCELIECE_PUBLIC_KEY_BYTES);
  return result;
}
