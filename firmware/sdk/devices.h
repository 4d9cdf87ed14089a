#pragma once

// For the drivers: where a platform lacks a device, a program that uses its driver does not link.

#include <pqvp/board.h>

#ifdef PQVP_PLATFORM

#ifndef PQVP_CLINT_BASE
#define PQVP_CLINT_BASE PQVP_ABSENT(clint)
#endif
#ifndef PQVP_PLIC_BASE
#define PQVP_PLIC_BASE PQVP_ABSENT(plic)
#endif
#ifndef PQVP_TRNG_BASE
#define PQVP_TRNG_BASE PQVP_ABSENT(trng)
#endif
#ifndef PQVP_UART_BASE
#define PQVP_UART_BASE PQVP_ABSENT(uart)
#endif

#endif
