// Prints 32 bytes of SHAKE256 of a short argument, with TYRCA's Keccak unit.
#include <pqvp/hints.h>
#include <pqvp/tyrca.h>
#include <stdio.h>
#include <string.h>

enum { STATE_WORDS = 50, RATE_BYTES = 136, DIGEST_BYTES = 32 };

static void permute(uint32_t state[STATE_WORDS]) {
  for (uint32_t i = 0; i < STATE_WORDS; i++) tyrca_keccak_write(i, state[i]);
  tyrca_keccak_permute();
  for (uint32_t i = 0; i < STATE_WORDS; i++) state[i] = tyrca_keccak_read(i);
}

int main(int argc, char** argv) {
  const char* message = argc > 1 ? argv[1] : "";
  const size_t length = strlen(message);
  if (argc > 2 || length >= RATE_BYTES) {
    fprintf(stderr, "expected one message of under %d bytes\n", RATE_BYTES);
    return 2;
  }

  uint32_t state[STATE_WORDS] = {0};
  uint8_t* bytes = (uint8_t*)state;
  PQVP_REGION_BEGIN("shake256");
  for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)message[i];
  bytes[length] ^= 0x1f;
  bytes[RATE_BYTES - 1] ^= 0x80;
  permute(state);
  PQVP_REGION_END();

  for (int i = 0; i < DIGEST_BYTES; i++) printf("%02x", bytes[i]);
  putchar('\n');
  return 0;
}
