#include "tests/vp/vector_random_program.hpp"

#include <fmt/format.h>

// s0 points to the next record, s1 is the round's offset into the data, s2 holds a trap's cause
// and s3 a prime for digests.
namespace pqvp::test {
namespace {

constexpr std::string_view kRuntime = R"(
  .macro host_call number
  li a0, \number
  .option push
  .option norvc
  slli zero, zero, 31
  ebreak
  srai zero, zero, 7
  .option pop
  .endm
  .macro each_group access
  .irp group, v0, v8, v16, v24
  \access \group, (t0)
  add t0, t0, t1
  .endr
  .endm

  la t0, handler
  csrw mtvec, t0
  li t0, 0x200
  csrs mstatus, t0
  la s0, records
  li s1, 0
  li s3, 0x01000193
  call renew_arena
  j round

  .balign 4
handler:
  csrr s2, mcause
  csrr t0, mepc
  addi t0, t0, 4
  csrw mepc, t0
  mret

fill:
  add t0, t0, s1
  li t1, VLEN
  each_group vl8re8.v
  li s2, 0
  li a0, 0x5a5a
  ret

digest:  # Of t0 up to t1, in a0.
  li a0, 0
1:
  lw t2, 0(t0)
  xor a0, a0, t2
  mul a0, a0, s3
  srli t2, a0, 15
  xor a0, a0, t2
  addi t0, t0, 4
  bne t0, t1, 1b
  jr t6

record_store:
  mv a1, a0
  la t0, arena_start
  la t1, arena_end
  jal t6, digest
  sw a0, 28(s0)
  mv a0, a1
  mv a1, ra
  call renew_arena
  mv ra, a1
record:
  sw s2, 0(s0)
  sw a0, 4(s0)
  .set slot, 8
  .irp name, vtype, vl, vstart, vcsr
  csrr t0, \name
  sw t0, slot(s0)
  .set slot, slot + 4
  .endr
  csrwi vstart, 0
  la t0, registers
  li t1, VLEN
  each_group vs8r.v
  mv t1, t0
  la t0, registers
  jal t6, digest
  sw a0, 24(s0)
  addi s0, s0, 32
  ret

renew_arena:
  la t0, arena_start
  la t1, arena_end
1:
  mul t2, t0, s3
  mul t2, t2, t0
  srli t3, t2, 16
  xor t2, t2, t3
  sw t2, 0(t0)
  addi t0, t0, 4
  bne t0, t1, 1b
  ret

report:
  la a1, open_block
  host_call 1
  la a1, write_block
  sw a0, 0(a1)
  lw t0, 4(a1)
  sub t0, s0, t0
  sw t0, 8(a1)
  host_call 5
  finish a0

  .data
  .balign 4096  # QEMU is slow to store into a page with code.
open_block: .word console, 4, 3
write_block: .word 0, records, 0
console: .string ":tt"
  .balign 4
  .bss
  .balign 4
registers: .space 4 * VLEN
arena_start: .space REACH + 64
arena: .space REACH + 64
arena_end:
records: .space RECORDS * 32
  .text
round:
)";

template <class Value>
std::string table(const std::string& label, int width, int bytes, Value value) {
  std::string text = label + ":\n";
  for (int i = 0; i < 8 * bytes / width; ++i) {
    text += fmt::format(".dc.{} {}\n", "bw l"[width / 8 - 1], value(i) & ~0U >> (32 - width));
  }
  return text;
}

std::string tables(int vlen, Dice& dice) {
  std::string text = ".data\n";
  for (const int width : {8, 16, 32}) {
    text += table(fmt::format("data{}", width), width, (8 + kVectorRounds) * vlen,
                  [&](int) { return vector_element(dice, width); });
    text += table(fmt::format("offsets{}", width), width, vlen,
                  [&](int) { return vector_offset_bias(width) + dice.below(256); });
  }
  return text + table("masks", 32, kVectorMasks * vlen / 8, [&](int i) {
           const std::uint32_t sparse = dice.one_in(2) ? 0 : 1U << dice.below(32);
           const std::uint32_t kinds[kVectorMasks] = {0, sparse, dice.word(), ~sparse, ~0U};
           return kinds[32 * i / vlen];
         });
}

}  // namespace

std::string VectorRecord::text() const {
  return fmt::format("cause {} a0 {:x} vtype {:x} vl {} vstart {} vcsr {} v {:08x} memory {:08x}",
                     cause, result, vtype, vl, vstart, vcsr, registers_digest, memory_digest);
}

std::uint32_t vector_element(Dice& dice, int width) {
  if (dice.one_in(3)) return dice.word();
  if (dice.one_in(4)) return dice.below(dice.pick({8, 40, 300}));
  const std::uint32_t top = 1U << (dice.pick({width, width, width / 2, width - 1}) - 1);
  return dice.pick({0U, top, top, 0 - top, 2 * top}) + dice.pick({0, 0, -1, -1, 1});
}

std::string vector_program(const std::vector<VectorCase>& cases, int vlen, Dice& dice) {
  std::string text = fmt::format(".equ VLEN, {}\n.equ REACH, {}\n.equ RECORDS, {}\n{}", vlen,
                                 vector_reach(vlen), kVectorRounds * cases.size(), kRuntime);
  for (const VectorCase& each : cases) {
    text += fmt::format("la t0, data{} + {}\ncall fill\n{}{}\ncall record{}\n", each.data_width,
                        4 * dice.below(vlen), each.setup, each.instruction,
                        each.stores ? "_store" : "");
  }
  text += fmt::format("addi s1, s1, 52\nli t0, {}\nbeq s1, t0, 1f\ntail round\n1: tail report\n",
                      52 * kVectorRounds);
  return text + tables(vlen, dice);
}

}  // namespace pqvp::test
