#pragma once

// Saves and restores the blocks' state in a context switch; see docs/guide/rtos.md.
//
// Each block has a context, which is unused while it is all zeros, and two functions. Call them
// with interrupts off, and only for the blocks that the platform has. They move the state, so that
// it is never in two places: saving wipes the block, and restoring wipes the context.

#include <pqvp/cache.h>
#include <pqvp/csr.h>
#include <pqvp/csram.h>
#include <pqvp/mckeycutter.h>
#include <pqvp/tyrca.h>
#include <pqvp/vector.h>
#include <stdbool.h>
#include <stdint.h>

// Volatile keeps the compiler from dropping these stores, or turning them into library calls.
static inline void pqvp_context_clear(volatile uint32_t* words, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) words[i] = 0;
}

static inline void pqvp_context_move(volatile uint32_t* to, volatile uint32_t* from,
                                     uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    to[i] = from[i];
    from[i] = 0;
  }
}

// TYRCA.

enum { PQVP_TYRCA_RING_WORDS = 4, PQVP_TYRCA_KECCAK_WORDS = 50 };

struct pqvp_tyrca_context {
  uint32_t used;
  uint32_t ring[PQVP_TYRCA_RING_WORDS];  // T, U, A and B.
  uint32_t keccak[PQVP_TYRCA_KECCAK_WORDS];
};

static inline void pqvp_tyrca_forget(struct pqvp_tyrca_context* context) {
  pqvp_context_clear(context->ring, PQVP_TYRCA_RING_WORDS);
  pqvp_context_clear(context->keccak, PQVP_TYRCA_KECCAK_WORDS);
  context->used = 0;
}

static inline void pqvp_tyrca_save(struct pqvp_tyrca_context* context) {
  if (!tyrca_state_used()) {
    if (context->used) pqvp_tyrca_forget(context);
    return;
  }
  context->used = 1;
  context->ring[0] = tyrca_state_read_t();
  context->ring[1] = tyrca_state_read_u();
  context->ring[2] = tyrca_state_read_a();
  context->ring[3] = tyrca_state_read_b();
  for (uint32_t i = 0; i < PQVP_TYRCA_KECCAK_WORDS; ++i) context->keccak[i] = tyrca_keccak_read(i);
  tyrca_wipe();
}

static inline void pqvp_tyrca_restore(struct pqvp_tyrca_context* context) {
  if (!context->used) {
    tyrca_wipe();
    return;
  }
  tyrca_state_write_tu(context->ring[0], context->ring[1]);
  tyrca_state_write_ab(context->ring[2], context->ring[3]);
  pqvp_context_clear(context->ring, PQVP_TYRCA_RING_WORDS);
  for (uint32_t i = 0; i < PQVP_TYRCA_KECCAK_WORDS; ++i) {
    tyrca_keccak_write(i, context->keccak[i]);
    pqvp_context_clear(&context->keccak[i], 1);
  }
  context->used = 0;
}

// The vector unit, with mstatus.VS. Saving changes VS, so a kernel that keeps mstatus for each task
// must either read it before saving, or write it before restoring.

// The largest VLEN that a context has room for. Saving a wider unit is an illegal instruction.
#ifndef PQVP_VECTOR_MAX_VLEN
#define PQVP_VECTOR_MAX_VLEN 128
#endif

struct pqvp_vector_context {
  uint32_t status;  // mstatus.VS, in its place.
  uint32_t vtype;
  uint32_t vl;
  uint32_t vstart;
  uint32_t vcsr;
  uint32_t registers[PQVP_VECTOR_MAX_VLEN];  // The 32 registers have VLEN words in all.
};

#define PQVP_CONTEXT_VECTOR(instructions) \
  ".option push\n.option arch, +zve32x\n" instructions "\n.option pop"

static inline void pqvp_vector_forget(struct pqvp_vector_context* context) {
  pqvp_context_clear(context->registers, PQVP_VECTOR_MAX_VLEN);
  context->status = context->vtype = context->vl = context->vstart = context->vcsr = 0;
}

static inline void pqvp_vector_save(struct pqvp_vector_context* context) {
  const uint32_t status = PQVP_CSR_READ(mstatus) & PQVP_MSTATUS_VS;
  if (!(status & PQVP_MSTATUS_VS_USED)) {
    if (context->status & PQVP_MSTATUS_VS_USED) pqvp_vector_forget(context);
    context->status = status;
    return;
  }
  context->status = status;
  uint32_t bytes;
  __asm__ volatile(PQVP_CONTEXT_VECTOR("csrr %0, vtype\ncsrr %1, vl\ncsrrw %2, vstart, zero\n"
                                       "csrr %3, vcsr\ncsrr %4, vlenb")
                   : "=r"(context->vtype), "=r"(context->vl), "=r"(context->vstart),
                     "=r"(context->vcsr), "=r"(bytes));
  if (8 * bytes > PQVP_VECTOR_MAX_VLEN) __asm__ volatile("unimp");  // Raise PQVP_VECTOR_MAX_VLEN.
  uint32_t* group = context->registers;
  __asm__ volatile(PQVP_CONTEXT_VECTOR("vs8r.v v0, (%0)\nadd %0, %0, %1\n"
                                       "vs8r.v v8, (%0)\nadd %0, %0, %1\n"
                                       "vs8r.v v16, (%0)\nadd %0, %0, %1\n"
                                       "vs8r.v v24, (%0)")
                   : "+&r"(group)
                   : "r"(8 * bytes)
                   : "memory");
  pqvp_vector_wipe();
}

static inline void pqvp_vector_restore(struct pqvp_vector_context* context) {
  const uint32_t status = context->status;
  const uint32_t present = PQVP_CSR_READ(mstatus) & PQVP_MSTATUS_VS;
  if (status == present && !(status & PQVP_MSTATUS_VS_USED)) return;
  if (status & PQVP_MSTATUS_VS_USED) {
    pqvp_vector_enable();
    uint32_t* group = context->registers;
    uint32_t bytes;
    // v0 to v7 are loaded last, because until then they hold the zeros that wipe the context.
    __asm__ volatile(PQVP_CONTEXT_VECTOR("vsetvli %1, zero, e8, m8, ta, ma\nvmv.v.i v0, 0\n"
                                         "add %0, %0, %1\nvl8re8.v v8, (%0)\nvs8r.v v0, (%0)\n"
                                         "add %0, %0, %1\nvl8re8.v v16, (%0)\nvs8r.v v0, (%0)\n"
                                         "add %0, %0, %1\nvl8re8.v v24, (%0)\nvs8r.v v0, (%0)\n"
                                         "vl8re8.v v0, (%2)\n"
                                         "vsetvl zero, %3, %4\ncsrw vcsr, %5\ncsrw vstart, %6")
                     : "+&r"(group), "=&r"(bytes)
                     : "r"(context->registers), "r"(context->vl), "r"(context->vtype),
                       "r"(context->vcsr), "r"(context->vstart)
                     : PQVP_VECTOR_CLOBBERS);
    pqvp_context_clear(context->registers, bytes / 4);
    context->status = context->vtype = context->vl = context->vstart = context->vcsr = 0;
  } else if (present & PQVP_MSTATUS_VS_USED) {
    pqvp_vector_wipe();
  }
  PQVP_CSR_CLEAR(mstatus, PQVP_MSTATUS_VS);
  PQVP_CSR_SET(mstatus, status);
}

#undef PQVP_CONTEXT_VECTOR

// The compute cache. Its lines are RAM, so a task's state is only what cache_array_configure sets.
// That is no secret and takes two instructions to read, so it is simply copied every time.

struct pqvp_cache_context {
  uint32_t bits;  // 0 stands for the format after reset.
  uint32_t polynomial;
};

static inline void pqvp_cache_save(struct pqvp_cache_context* context) {
  context->bits = cache_info(CACHE_INFO_ARRAY_BITS);
  context->polynomial = cache_info(CACHE_INFO_POLYNOMIAL);
}

static inline void pqvp_cache_restore(const struct pqvp_cache_context* context) {
  if (context->bits == 0) {
    cache_array_configure(1, 1);
  } else {
    cache_array_configure(context->bits, context->polynomial);
  }
}

// The C-SRAM. It has no state but its lines, so tasks that keep to lines of their own need nothing.
// A task that shares lines names them with pqvp_csram_keep, and only those are moved.

struct pqvp_csram_context {
  volatile uint32_t lines;
  volatile uint32_t first_line;
  uint32_t* volatile area;
};

enum { PQVP_CSRAM_LINE_WORDS = CSRAM_LINE_BYTES / 4 };

// A task calls this on its own context, with interrupts on or off, before it uses the lines. `area`
// has PQVP_CSRAM_LINE_WORDS words for each.
static inline void pqvp_csram_keep(struct pqvp_csram_context* context, uint32_t first_line,
                                   uint32_t lines, uint32_t* area) {
  context->lines = 0;
  context->first_line = first_line;
  context->area = area;
  context->lines = lines;
  __asm__ volatile("" : : : "memory");
}

// Wipes the lines, and makes the context unused.
static inline void pqvp_csram_release(struct pqvp_csram_context* context) {
  for (uint32_t i = 0; i < context->lines; ++i) csram_broadcast32(context->first_line + i, 0);
  context->lines = 0;
}

static inline void pqvp_csram_save(const struct pqvp_csram_context* context) {
  if (context->lines == 0) return;
  pqvp_context_move(context->area, (uint32_t*)csram_address_of(context->first_line),
                    context->lines * PQVP_CSRAM_LINE_WORDS);
}

static inline void pqvp_csram_restore(const struct pqvp_csram_context* context) {
  if (context->lines == 0) return;
  pqvp_context_move((uint32_t*)csram_address_of(context->first_line), context->area,
                    context->lines * PQVP_CSRAM_LINE_WORDS);
}

// Mckeycutter. A job cannot be stopped, and its result cannot be written back, so only the
// arguments of a job that has not started can be saved. Tasks must hold a lock from
// mckeycutter_start until they have the result, and the context switch then needs neither function.

enum { PQVP_MCKEYCUTTER_ARGUMENTS = (MCKEYCUTTER_REG_RUN_BITS - MCKEYCUTTER_REG_SET) / 4 + 1 };

struct pqvp_mckeycutter_context {
  uint32_t used;
  uint32_t arguments[PQVP_MCKEYCUTTER_ARGUMENTS];  // The registers from SET to RUN_BITS.
};

// Returns false, and changes nothing, while a job runs or its end has not been acknowledged.
static inline bool pqvp_mckeycutter_save(struct pqvp_mckeycutter_context* context) {
  if (*pqvp_register32(MCKEYCUTTER_BASE + MCKEYCUTTER_REG_STATUS) != 0) return false;
  volatile uint32_t* const arguments = pqvp_register32(MCKEYCUTTER_BASE + MCKEYCUTTER_REG_SET);
  uint32_t any = 0;
#pragma GCC unroll 8
  for (uint32_t i = 0; i < PQVP_MCKEYCUTTER_ARGUMENTS; ++i) any |= arguments[i];
  if ((any | context->used) == 0) return true;
  pqvp_context_move(context->arguments, arguments, PQVP_MCKEYCUTTER_ARGUMENTS);
  context->used = any != 0;
  return true;
}

// Fails in the same way, if there is anything to restore. Arguments are addresses and sizes, and no
// secrets, so an unused context leaves the block alone.
static inline bool pqvp_mckeycutter_restore(struct pqvp_mckeycutter_context* context) {
  if (!context->used) return true;
  if (*pqvp_register32(MCKEYCUTTER_BASE + MCKEYCUTTER_REG_STATUS) != 0) return false;
  pqvp_context_move(pqvp_register32(MCKEYCUTTER_BASE + MCKEYCUTTER_REG_SET), context->arguments,
                    PQVP_MCKEYCUTTER_ARGUMENTS);
  context->used = 0;
  return true;
}
