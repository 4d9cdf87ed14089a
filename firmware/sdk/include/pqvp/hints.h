#pragma once

// Hints to the simulator. Each is one instruction that other RISC-V cores ignore, and nothing at
// all in a build for the host or with PQVP_NO_HINTS defined.
//
//   PQVP_REGION_BEGIN(name)      Begins a region. Regions nest into paths.
//   PQVP_REGION_END()            Ends the innermost region.
//   PQVP_SECRET(address, bytes)  These bytes must not steer a branch, an address or a division.
//   PQVP_PUBLIC(address, bytes)  These bytes may be known to anyone.

#if defined(__riscv) && !defined(PQVP_NO_HINTS)

// The memory clobber keeps the compiler from moving loads, stores and calls across the hint.
#define PQVP_REGION_BEGIN(name) __asm__ volatile("slti x0, %0, 1" : : "r"(name) : "memory")
#define PQVP_REGION_END() __asm__ volatile("slti x0, x0, 2" : : : "memory")
#define PQVP_SECRET(address, bytes) \
  __asm__ volatile("slt x0, %0, %1" : : "r"(address), "r"(bytes) : "memory")
#define PQVP_PUBLIC(address, bytes) \
  __asm__ volatile("sltu x0, %0, %1" : : "r"(address), "r"(bytes) : "memory")

#else

#define PQVP_REGION_BEGIN(name) ((void)(name))
#define PQVP_REGION_END() ((void)0)
#define PQVP_SECRET(address, bytes) ((void)(address), (void)(bytes))
#define PQVP_PUBLIC(address, bytes) ((void)(address), (void)(bytes))

#endif
