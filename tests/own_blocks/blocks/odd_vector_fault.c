// Prints mcause, mtval and vstart for a load and a store that start two bytes before the end of
// RAM, and for a store that starts just below RAM. Then it prints the byte that the last may have
// stored.

#include <pqvp/vector.h>
#include <stdint.h>
#include <stdio.h>

#define TRAP_AT(access, address)                                           \
  do {                                                                     \
    unsigned cause = 0, value = 0, start = 0;                              \
    __asm__ volatile(                                                      \
        ".option push\n.option arch, +zve32x\n"                            \
        "la t0, 1f\n csrrw t0, mtvec, t0\n"                                \
        "vsetvli x0, %[length], e8, m1, tu, mu\n" access                   \
        " v1, (%[place])\n"                                                \
        ".balign 4\n 1: csrw mtvec, t0\n"                                  \
        "csrr %0, mcause\n csrr %1, mtval\n csrr %2, vstart\n .option pop" \
        : "=&r"(cause), "=&r"(value), "=&r"(start)                         \
        : [length] "r"(4), [place] "r"(address)                            \
        : "t0", "memory");                                                 \
    printf("%u %x %u\n", cause, value, start);                             \
  } while (0)

int main(void) {
  pqvp_vector_enable();
  *(volatile uint16_t*)0x87fffffe = 0x1234;
  TRAP_AT("vle8.v", 0x87fffffe);
  TRAP_AT("vse8.v", 0x87fffffe);
  TRAP_AT("vse8.v", 0x7fffffff);
  printf("%d\n", *(volatile uint8_t*)0x80000000 == 0x12);
  return 0;
}
