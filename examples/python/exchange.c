// Agrees on a key with another board over the UART `link`, by HQC-128. The console's commands are
// `offer` for one board and `accept` for the other.
#include <pqvp/board.h>
#include <pqvp/kem/hqc-128.h>
#include <pqvp/trng.h>
#include <pqvp/uart.h>
#include <stdio.h>
#include <string.h>

static uint8_t public_key[PQVP_HQC_128_CRYPTO_PUBLICKEYBYTES];
static uint8_t secret_key[PQVP_HQC_128_CRYPTO_SECRETKEYBYTES];
static uint8_t ciphertext[PQVP_HQC_128_CRYPTO_CIPHERTEXTBYTES];
static uint8_t shared_secret[PQVP_HQC_128_CRYPTO_BYTES];

int pqvp_randombytes(uint8_t* out, size_t bytes) { return pqvp_trng_read(out, bytes); }

static void send(const uint8_t* data, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) pqvp_uart_write_at(PQVP_LINK_BASE, data[i]);
}

static void receive(uint8_t* data, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) data[i] = pqvp_uart_read_at(PQVP_LINK_BASE);
}

static int offer(void) {
  const int status = pqvp_hqc_128_crypto_kem_keypair(public_key, secret_key);
  if (status != 0) return status;
  send(public_key, sizeof public_key);
  receive(ciphertext, sizeof ciphertext);
  return pqvp_hqc_128_crypto_kem_dec(shared_secret, ciphertext, secret_key);
}

static int accept(void) {
  receive(public_key, sizeof public_key);
  const int status = pqvp_hqc_128_crypto_kem_enc(ciphertext, shared_secret, public_key);
  if (status == 0) send(ciphertext, sizeof ciphertext);
  return status;
}

int main(void) {
  char command[16];
  while (printf("> ") > 0 && fgets(command, sizeof command, stdin) != NULL) {
    if (strcmp(command, "offer\n") == 0) {
      printf("status %d\n", offer());
    } else if (strcmp(command, "accept\n") == 0) {
      printf("status %d\n", accept());
    } else {
      puts("the commands are offer and accept");
    }
  }
  return 0;
}
