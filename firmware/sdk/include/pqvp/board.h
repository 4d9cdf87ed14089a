#pragma once

// The addresses of the devices. A build for a platform gets them from the board.h that `pqvp sdk`
// writes, which the compiler reads first. Any other has those of QEMU's virt board.

#include <stdint.h>

#ifdef PQVP_PLATFORM

#define PQVP_UART_SOURCE PQVP_UART_INTERRUPT

// Stands for an address that the platform lacks. The linker names it if the program gets to use it.
#define PQVP_ABSENT(what)                          \
  __extension__({                                  \
    extern char pqvp_the_platform_has_no_##what[]; \
    (uintptr_t)pqvp_the_platform_has_no_##what;    \
  })

#else

enum {
  PQVP_FINISHER_BASE = 0x00100000,
  PQVP_TRNG_BASE = 0x00103000,  // Only with trng.enabled; virt has none.
  PQVP_CLINT_BASE = 0x02000000,
  PQVP_PLIC_BASE = 0x0c000000,
  PQVP_UART_BASE = 0x10000000,

  PQVP_CLINT_TICKS_PER_SECOND = 10000000,
  PQVP_UART_SOURCE = 10,  // At the PLIC.
};

#endif

static inline volatile uint8_t* pqvp_register8(uintptr_t address) {
  return (volatile uint8_t*)address;  // NOLINT(performance-no-int-to-ptr): a device.
}

static inline volatile uint32_t* pqvp_register32(uintptr_t address) {
  return (volatile uint32_t*)address;  // NOLINT(performance-no-int-to-ptr): a device.
}
