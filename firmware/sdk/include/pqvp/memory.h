#pragma once

// Leaves a static variable out of the memory that start-up clears. For large buffers.
#ifdef __riscv
#define PQVP_UNINITIALIZED __attribute__((section(".noinit")))
#else
#define PQVP_UNINITIALIZED
#endif

// These put a function or a static variable in a memory, which they name as the platform file does.
// Start-up copies or clears those that are in a writable memory, except the last kind.
//
//   PQVP_CODE_IN(ram) void hot_loop(void) { ... }
//   static uint8_t buffer[4096] PQVP_ZEROED_IN(sram2);
#ifdef PQVP_PLATFORM
#define PQVP_CODE_IN(memory) __attribute__((section(".text.pqvp." #memory), noinline))
#define PQVP_CONST_IN(memory) __attribute__((section(".rodata.pqvp." #memory)))
#define PQVP_DATA_IN(memory) __attribute__((section(".data.pqvp." #memory)))
#define PQVP_ZEROED_IN(memory) __attribute__((section(".bss.pqvp." #memory ".zeroed")))
#define PQVP_UNINITIALIZED_IN(memory) __attribute__((section(".bss.pqvp." #memory)))
#else
// A build for no particular platform has one memory.
#define PQVP_CODE_IN(memory)
#define PQVP_CONST_IN(memory)
#define PQVP_DATA_IN(memory)
#define PQVP_ZEROED_IN(memory)
#define PQVP_UNINITIALIZED_IN(memory) PQVP_UNINITIALIZED
#endif
