#pragma once

// The vector unit (Zve32x).

#include <pqvp/csr.h>

enum {
  PQVP_MSTATUS_VS = 3 << 9,
  PQVP_MSTATUS_VS_INITIAL = 1 << 9,
  PQVP_MSTATUS_VS_USED = 2 << 9,  // This bit is set while VS is Clean or Dirty.
};

// Call this before the first vector instruction. Calling it again is harmless.
static inline void pqvp_vector_enable(void) { PQVP_CSR_SET(mstatus, PQVP_MSTATUS_VS_INITIAL); }

// Vector instructions, and then their inputs, in a file that is compiled for a scalar core:
//
//   PQVP_VECTOR_ASM("vle32.v v8, (%0)", "r"(words));
//
// The compiler keeps these statements in order. It has no vector registers of its own, so vl, vtype
// and v0 to v31 last from one statement to the next.
#define PQVP_VECTOR_ASM(instructions, ...)                                              \
  __asm__ volatile(".option push\n.option arch, +zve32x\n" instructions "\n.option pop" \
                   :                                                                    \
                   : __VA_ARGS__                                                        \
                   : "memory")

// What assembly that overwrites the whole unit must declare, if the compiler uses the unit too.
#ifdef __riscv_vector
#define PQVP_VECTOR_CLOBBERS                                                                     \
  "memory", "vl", "vtype", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10",    \
      "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", \
      "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31"
#else
#define PQVP_VECTOR_CLOBBERS "memory"
#endif

// Puts the registers and CSRs back as they are after reset, whatever VLEN is. The unit is then
// enabled and counts as unused: mstatus.VS is Initial.
static inline void pqvp_vector_wipe(void) {
  uint32_t scratch;
  pqvp_vector_enable();
  // The first instruction also clears vstart. The last asks for vill, which makes vl zero.
  __asm__ volatile(
      ".option push\n.option arch, +zve32x\n"
      "vsetvli %0, zero, e32, m8, ta, ma\n"
      "vmv.v.i v0, 0\nvmv.v.i v8, 0\nvmv.v.i v16, 0\nvmv.v.i v24, 0\n"
      "csrwi vcsr, 0\n"
      "lui %0, 0x80000\n"
      "vsetvl %0, zero, %0\n"
      ".option pop"
      : "=&r"(scratch)
      :
      : PQVP_VECTOR_CLOBBERS);
  PQVP_CSR_CLEAR(mstatus, PQVP_MSTATUS_VS_USED);
}
