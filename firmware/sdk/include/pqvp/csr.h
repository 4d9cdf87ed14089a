#pragma once

#include <stdint.h>

enum { PQVP_MSTATUS_MIE = 1 << 3 };

// `csr` is the assembler's name for the register, as in PQVP_CSR_READ(mcycle).
#define PQVP_CSR_READ(csr)                                \
  __extension__({                                         \
    uint32_t csr_value;                                   \
    __asm__ volatile("csrr %0, " #csr : "=r"(csr_value)); \
    csr_value;                                            \
  })
#define PQVP_CSR_WRITE(csr, value) __asm__ volatile("csrw " #csr ", %0" : : "r"(value) : "memory")
#define PQVP_CSR_SET(csr, bits) __asm__ volatile("csrs " #csr ", %0" : : "r"(bits) : "memory")
#define PQVP_CSR_CLEAR(csr, bits) __asm__ volatile("csrc " #csr ", %0" : : "r"(bits) : "memory")
