#pragma once

// The devices that pqvp shares with QEMU's virt board.

#include <stdint.h>

enum {
  PQVP_FINISHER_BASE = 0x00100000,
  PQVP_CLINT_BASE = 0x02000000,
  PQVP_PLIC_BASE = 0x0c000000,
  PQVP_UART_BASE = 0x10000000,

  PQVP_CLINT_TICKS_PER_SECOND = 10000000,
  PQVP_UART_SOURCE = 10,  // At the PLIC.
};

static inline volatile uint8_t* pqvp_register8(uintptr_t address) {
  return (volatile uint8_t*)address;  // NOLINT(performance-no-int-to-ptr): a device.
}

static inline volatile uint32_t* pqvp_register32(uintptr_t address) {
  return (volatile uint32_t*)address;  // NOLINT(performance-no-int-to-ptr): a device.
}
