// Checks what SystemRDL says of registers.rdl, and then prints a hash of random accesses. With an
// argument, all its stores are words.

#include <pqvp/board.h>
#include <pqvp/trap.h>
#include <stdio.h>

static volatile uint32_t faults;

static void skip(struct pqvp_trap* trap) {
  ++faults;
  trap->pc += (*pqvp_register8(trap->pc) & 3) == 3 ? 4 : 2;
}

int main(int argc, char** argv) {
  (void)argv;
  pqvp_set_trap_handler(skip);
  volatile uint32_t* const words = pqvp_register32(PQVP_REGISTERS_BASE);
  volatile uint8_t* const bytes = pqvp_register8(PQVP_REGISTERS_BASE);
  for (int i = 1; i < 6; ++i) words[i] = 0x87654321;
  words[2] = 0xff;
  const uint32_t first_read = words[1];
  if (words[0] != 0x12345678 || first_read != 0x4321 || words[1] != 0 || words[2] != 0x876543de ||
      words[3] != 0xc0ffee || words[5] != 0x654320 || bytes[2] != 0x34 || faults != 1) {
    return 1;
  }

  uint32_t random = 1;
  uint32_t hash = 0;
  for (int i = 0; i < 2000; ++i) {
    random = random * 1664525 + 1013904223;
    const uint32_t offset = random >> 27;
    const uint32_t faults_before = faults;
    uint32_t loaded = 0;
    switch (random >> 24 & 3) {
      case 0: words[offset / 4] = random * 77; break;
      case 1: loaded = words[offset / 4]; break;
      case 2: loaded = bytes[offset]; break;
      default:
        if (argc == 1) bytes[offset] = (uint8_t)(random >> 8);
    }
    hash = hash * 31 + (faults != faults_before ? 1 : loaded);
  }
  printf("%08x\n", (unsigned)hash);
  return 0;
}
