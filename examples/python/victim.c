// Decapsulates one HQC-128 ciphertext. With an argument, it first makes the key and the ciphertext.
// Without one, a script must write them once the firmware has reached main.
#include <pqvp/kem/hqc-128.h>
#include <pqvp/trng.h>

uint8_t secret_key[PQVP_HQC_128_CRYPTO_SECRETKEYBYTES];
uint8_t ciphertext[PQVP_HQC_128_CRYPTO_CIPHERTEXTBYTES];
uint8_t sent_secret[PQVP_HQC_128_CRYPTO_BYTES];
uint8_t received_secret[PQVP_HQC_128_CRYPTO_BYTES];

int pqvp_randombytes(uint8_t* out, size_t bytes) { return pqvp_trng_read(out, bytes); }

static int prepare(void) {
  static uint8_t public_key[PQVP_HQC_128_CRYPTO_PUBLICKEYBYTES];
  const int status = pqvp_hqc_128_crypto_kem_keypair(public_key, secret_key);
  return status != 0 ? status : pqvp_hqc_128_crypto_kem_enc(ciphertext, sent_secret, public_key);
}

int main(int argc, char** argv) {
  (void)argv;
  if (argc > 1 && prepare() != 0) return 1;
  return pqvp_hqc_128_crypto_kem_dec(received_secret, ciphertext, secret_key) != 0;
}
