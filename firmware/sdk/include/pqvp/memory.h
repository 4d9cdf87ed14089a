#pragma once

// Leaves a static variable out of the memory that start-up clears. For large buffers.
#ifdef __riscv
#define PQVP_UNINITIALIZED __attribute__((section(".noinit")))
#else
#define PQVP_UNINITIALIZED
#endif
