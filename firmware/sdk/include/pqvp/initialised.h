#pragma once

// Hints for --check-uninitialised. Like those of hints.h, each is one instruction that other RISC-V
// cores ignore, and nothing at all in a build for the host or with PQVP_NO_HINTS defined.
//
//   PQVP_MARK_INITIALISED(address, bytes)    These bytes may be used as they are.
//   PQVP_MARK_UNINITIALISED(address, bytes)  These bytes must be written before they are used.

#if defined(__riscv) && !defined(PQVP_NO_HINTS)

// This is `sltiu x0`, with the number of a second register in the low bits of its immediate.
#define PQVP_MARK_INITIALISED(address, bytes) \
  __asm__ volatile(".insn r 0x13, 3, 1, x0, %0, %1" : : "r"(address), "r"(bytes) : "memory")
#define PQVP_MARK_UNINITIALISED(address, bytes) \
  __asm__ volatile(".insn r 0x13, 3, 2, x0, %0, %1" : : "r"(address), "r"(bytes) : "memory")

#else

#define PQVP_MARK_INITIALISED(address, bytes) ((void)(address), (void)(bytes))
#define PQVP_MARK_UNINITIALISED(address, bytes) ((void)(address), (void)(bytes))

#endif
