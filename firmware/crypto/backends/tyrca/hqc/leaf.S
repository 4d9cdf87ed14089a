// The R-Unit as a multiply-accumulator. `high` adds its product to the hidden words, so a run of
// them sums a column at one instruction for each pair of words. A `middle` whose own product is
// zero then reads the sum and carries its upper half on. What it reads still includes all the
// columns before, so a column is the difference of two readings.
//
// A strip of up to twelve words of `a` stays in registers, and a window of `b` slides past it.
// A small form loops over the strips, so that the code fits a 4 KiB instruction cache.

#include <pqvp/encodings/tyrca.h>

#include "firmware/crypto/backends/karatsuba/hqc/leaf.h"

// Registers go by number: word i of the strip is in x(20 + i), and word j of `b` takes its turn in
// x5 to x9 and x13 to x19. The readings alternate between ra and a1.
#define STRIP(i) (20 + (i))
#define WINDOW(j) (5 + (j) % 12 + ((j) % 12 + 2) / 7 * 3)
#define READING(column) (1 + (column) % 2 * 10)
#define PRODUCT 10
#define A 11
#define B 12

#define A_POINTER 52(sp)
#define LAST_PRODUCT 56(sp)
#define FRAME 64

// The assembler cannot compute a register's name, but it can compute an encoding.
#define R_TYPE(opcode, funct3, funct7, rd, rs1, rs2) \
  .4byte (funct7) << 25 | (rs2) << 20 | (rs1) << 15 | (funct3) << 12 | (rd) << 7 | (opcode)
#define RING(operation, rd, rs1, rs2) R_TYPE(TYRCA_OPCODE, TYRCA_UNIT_RING, operation, rd, rs1, rs2)
#define XOR(rd, rs) R_TYPE(0x33, 4, 0, rd, rd, rs)
#define LOAD(rd, base, word) R_TYPE(0x03, 2, (word) / 8, rd, base, (word) % 8 * 4)
#define STORE(rs, base, word) R_TYPE(0x23, 2, (word) / 8, (word) % 8 * 4, base, rs)

.macro saved_registers instruction
  .set .Loffset, 0
  .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    \instruction \register, .Loffset(sp)
    .set .Loffset, .Loffset + 4
  .endr
.endm

.macro column first, words, adds
  .set .Li, \words
  .rept \words
    .set .Li, .Li - 1
    .if .Li <= .Lcolumn && .Lcolumn - .Li < LEAF_WORDS
      RING(TYRCA_RING_HIGH, 0, STRIP(.Li), WINDOW(.Lcolumn - .Li))
      .set .Llast, .Li
    .endif
  .endr

  // The window's oldest register is free now, until it takes the next word of `b`.
  .set .Lfree, WINDOW(.Lcolumn + 1)
  .set .Lsum, READING(.Lcolumn + 1)
  .set .Loverlaps, \adds && .Lcolumn < LEAF_WORDS
  .if .Loverlaps
    LOAD(.Lfree, PRODUCT, \first + .Lcolumn)
  .endif
  RING(TYRCA_RING_MIDDLE, READING(.Lcolumn), STRIP(.Llast), 0)
  XOR(.Lsum, READING(.Lcolumn))
  .if .Loverlaps
    XOR(.Lsum, .Lfree)
  .endif
  .if .Lcolumn + 1 < LEAF_WORDS
    LOAD(.Lfree, B, .Lcolumn + 1)
  .endif
  STORE(.Lsum, PRODUCT, \first + .Lcolumn)
.endm

.macro load_strip first, words
  lw a1, A_POINTER
  LOAD(WINDOW(0), B, 0)
  .set .Li, 0
  .rept \words
    LOAD(STRIP(.Li), A, \first + .Li)
    .set .Li, .Li + 1
  .endr
.endm

// `adds` says whether the product's first LEAF_WORDS words from `first` hold earlier strips' sums.
.macro columns first, words, adds, count
  li a1, 0
  RING(TYRCA_RING_LOW, 0, 0, 0)
  .set .Lcolumn, 0
  .rept \count
    column \first, \words, \adds
    .set .Lcolumn, .Lcolumn + 1
  .endr
.endm

.macro strip first, words
  load_strip \first, \words
  columns \first, \words, (\first>0), (\words+LEAF_WORDS)
.endm

// Three strips of one length. The last may lack a word, and then also lacks its last column.
.macro strips_in_loop words
  .set .Llacking, 3 * \words - LEAF_WORDS
  .if .Llacking > 1
    .error "The last strip is too short"
  .endif
  addi t0, a0, 2 * 4 * \words
  sw t0, LAST_PRODUCT
  .set .Li, 0
  .rept LEAF_WORDS
    STORE(0, PRODUCT, .Li)
    .set .Li, .Li + 1
  .endr
1:
  load_strip 0, (\words-.Llacking)
  .if .Llacking
    XOR(STRIP(\words - 1), STRIP(\words - 1))
    lw ra, LAST_PRODUCT
    beq a0, ra, 2f
    LOAD(STRIP(\words - 1), A, \words - 1)
2:
  .endif
  addi a1, a1, 4 * \words
  sw a1, A_POINTER
  columns 0, \words, 1, (\words+LEAF_WORDS-.Llacking)
  lw s4, LAST_PRODUCT  // STRIP(0), which the last column does not read.
  beq a0, s4, 3f
  .if .Llacking
    column 0, \words, 1
  .endif
  addi a0, a0, 4 * \words
  j 1b
3:
.endm

  .section .text.hqc_leaf_product, "ax"
  .globl hqc_leaf_product
  .type hqc_leaf_product, @function
  .balign 4
hqc_leaf_product:
  addi sp, sp, -FRAME
  saved_registers sw
  sw a1, A_POINTER
#ifdef KEM_SMALL
  strips_in_loop ((LEAF_WORDS+2)/3)
#else
  strip 0, 12
  strip 12, 12
  strip 24, (LEAF_WORDS-24)
#endif
  saved_registers lw
  addi sp, sp, FRAME
  ret
  .size hqc_leaf_product, . - hqc_leaf_product
