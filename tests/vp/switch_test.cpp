#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

// Carries state of every block into and out of the region `step`, while a timer interrupts.
GuestProgram stepping_program() {
  return GuestProgram::assembly(R"(
    la t0, handler; csrw mtvec, t0
    li t0, 0x02004000; sw zero, 4(t0); sw zero, 0(t0)
    li t0, 0x80; csrw mie, t0; csrsi mstatus, 8
    li t0, 0x40; csrw mhpmevent4, t0       # Counts the stores, less the handler's.
    li s0, 40; li s1, 0x1234567; la s2, name; mv s3, sp
    li t0, 3; .insn r4 0x47, 0, 0, x0, t0, t0, x0   # ba.config
  1:
    .insn r 0x0b, 0, 0, t1, s1, s0         # tyrca.ring.low
    sw t1, 0(s3); csrw mscratch, t1
    slti x0, s2, 1
    lw t2, 0(s3); add s1, s1, t2
    .insn r 0x0b, 0, 1, t1, s1, s1         # tyrca.ring.high
    csrrw t2, mscratch, t1; xor s1, s1, t2
    .insn r4 0x47, 1, 0, x0, s3, s3, s3    # ba.add
    sw s1, 1024(s3)
    li t0, 20
  2: addi t0, t0, -1; bnez t0, 2b
    slti x0, x0, 2
    andi t0, s0, 7                         # Sometimes the next call comes at once.
  3: addi t0, t0, -1; bgtz t0, 3b
    .insn r 0x0b, 0, 3, t1, x0, x0         # tyrca.ring.finish
    add s1, s1, t1; csrr t1, mscratch; xor s1, s1, t1
    lw t1, 1024(s3); add s1, s1, t1; lw t1, 512(s3); add s1, s1, t1
    addi s3, s3, 64; addi s0, s0, -1; bnez s0, 1b

    csrci mstatus, 8
    csrr t0, mhpmcounter4; sub t0, t0, s11; add s1, s1, t0
    li t0, 0x10000000
    .rept 4; sb s1, 0(t0); srli s1, s1, 8; .endr
    sltiu a0, s11, 10
    finish a0
  handler:
    li t5, 0x0200bff8; lw t6, 0(t5); addi t6, t6, 7
    li t5, 0x02004000; sw t6, 0(t5)
    addi s11, s11, 1
    mret
    .data
  name: .asciz "step"
  )");
}

}  // namespace

TEST_CASE("state moves into the RTL and back at each call of a region", "[core]") {
  const GuestProgram program = stepping_program();
  const Run model = program.run({"--set", "ram.size=2MiB"});
  REQUIRE(model.status == 0);
  for (const char* option : {"--rtl", "--lockstep"}) {
    for (const char* blocks : {"core", "cache", "tyrca", "core,tyrca", "cache,tyrca", "all"}) {
      const Run run = program.run({option, blocks, "--rtl-from", "step", "--set", "ram.size=2MiB",
                                   "--max-cycles", "100000"});
      INFO(option << " " << blocks << "\n" << run.err);
      CHECK(run.status == 0);
      CHECK(run.out == model.out);
      CHECK(run.stats["regions"]["step"]["calls"] == 40);
      CHECK(run.stats["blocks"]["tyrca"]["counters"] == model.stats["blocks"]["tyrca"]["counters"]);
    }
  }
}

TEST_CASE("what follows a region's end on the RTL core sees its interrupts and its sleep",
          "[core]") {
  const std::string tail = GENERATE("csrr a0, mip", "csrsi mstatus, 8; nop; nop; csrci mstatus, 8",
                                    "sw zero, 0(s0); csrsi mstatus, 8; wfi", "csrwi mie, 0; wfi");
  for (int gap = 0; gap < 5; ++gap) {
    const GuestProgram program = GuestProgram::assembly(R"(
      la t0, handler; csrw mtvec, t0; li t0, 0x88; csrw mie, t0
      li t0, 0x02004000; li t1, 500; sw t1, 0(t0); sw zero, 4(t0)
      li s0, 0x02000000; li t1, 1; sw t1, 0(s0)
      la t0, name; slti x0, t0, 1; nop; slti x0, x0, 2
      .rept )" + std::to_string(gap) + "; nop; .endr; " +
                                                        tail + R"(
      finish a0
    handler:
      csrr a0, mcause; andi a0, a0, 15; finish a0
      .data
    name: .asciz "r"
    )");
    const Run run = program.run({"--platform", "bare", "--lockstep", "core", "--rtl-from", "r"});
    INFO(tail << " after " << gap << "\n" << run.err);
    CHECK(run.status == program.run({"--platform", "bare"}).status);
  }
}

TEST_CASE("the RTL core sleeps only with its ports at rest, however they stall", "[core]") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 0x80; csrw mie, t0; li s0, 0x02004000; sw zero, 4(s0); li s1, 300
  1:
    csrr t0, time; addi t0, t0, 5; sw t0, 0(s0)
    wfi
    addi s1, s1, -1; bnez s1, 1b
  )",
                                                      GENERATE("rv32ima", "rv32imac"));
  CHECK(program.run({"--lockstep", "core", "--stalls", "1", "--max-cycles", "100000"}).status == 0);
}

TEST_CASE("a slow miss in the last store is no hang") {
  const Run run = GuestProgram::assembly(R"(
    la t0, tohost; li t1, 1; sw t1, 0(t0); sw zero, 4(t0)
    .data
    .balign 64
    .skip 60
  tohost: .dword 0
  )")
                      .run({"--lockstep", "all", "--set", "cache.refill_cycles=2000"});
  CHECK(run.status == 0);
}

TEST_CASE("only the region runs on the RTL") {
  const Run run = stepping_program().run({"--lockstep", "tyrca", "--rtl-from", "step"});
  // Only one of each round's three TYRCA instructions is in the region.
  CHECK(run.stats["blocks"]["tyrca"]["compared"] == 40);
}

TEST_CASE("a region that never begins fails the run, and the nearest one is named") {
  const Run run = stepping_program().run({"--lockstep", "all", "--rtl-from", "stop"});
  CHECK(run.status == 125);
  CHECK_THAT(run.err, contains("no RTL ran") && contains("did you mean 'step'"));
}

TEST_CASE("the RTL core makes host calls, and skips a long sleep", "[core]") {
  const GuestProgram program = GuestProgram::c(R"(
    #include <stdio.h>
    int main(int argc, char** argv) {
      volatile unsigned* mtimecmp = (unsigned*)0x02004000;
      mtimecmp[0] = 100000000;
      mtimecmp[1] = 0;
      unsigned cycles;
      __asm__ volatile(".option arch, +zicsr; csrw mie, %1; wfi; csrr %0, mcycle" : "=r"(cycles) : "r"(0x80));
      printf("%s %u", argv[1], (cycles + 500) / 1000);
      return 3;
    })");
  const Run run = program.run({"--lockstep", "all", "--", "slept"});
  CHECK(run.out == "slept 1000000");
  CHECK(run.status == 3);
}

TEST_CASE("code rewritten without fence.i gives lockstep no false alarm", "[core]") {
  const Run run = GuestProgram::assembly(R"(
    li s0, 50; la s1, 2f; li s2, 0x00150513   # addi a0, a0, 1
  1:
    sw s2, 0(s1)
  2:
    nop
    li t0, 0x00100000; add s2, s2, t0
    addi s0, s0, -1; bnez s0, 1b
    li a0, 0
  )")
                      .run({"--lockstep", GENERATE("core", "all")});
  CHECK(run.status == 0);
}

}  // namespace pqvp::test
