#include "tests/vp/rtl_core_program.hpp"

// The RTL core's exceptions and interrupts.
namespace pqvp::test::rtl_core {

TEST_CASE("the RTL core faults on either half of an access or of a fetch", "[core]") {
  std::string source = R"(
    handler resume; j 1f
  resume:
    csrr a1, mcause; csrr a2, mtval; csrr a3, mepc; csrr a4, mstatus; jr s1
    .macro try instruction:vararg
    la s1, 2f; \instruction; sw s1, 0(sp); 2:
    .endm
  1:
  )";
  for (const char* edge : {"RAM", "RAM_END"}) {
    for (int offset = -4; offset <= 0; ++offset) {
      for (const char* access : {"lw", "lh", "lbu", "sw", "sh", "sb"}) {
        source += fmt::format("li s0, {}; try {} s0, {}(s0); lw a0, 0(sp)\n", edge, access, offset);
      }
    }
  }
  // The last word holds c.nop and half of a longer instruction, two c.nop, or a nop.
  for (const std::uint32_t last_word : {0x00130001U, 0x00010001U, 0x00000013U}) {
    for (const int offset : {-4, -2, 0, 2}) {
      source +=
          fmt::format("li s0, RAM_END; li t0, {}; sw t0, -4(s0); fence.i; try jalr zero, {}(s0)\n",
                      last_word, offset);
    }
  }
  const Program program(source);
  program.run_in_lockstep();
  for (int seed = 1; seed <= 4; ++seed) program.run_with_stalls(seed);
}

TEST_CASE("the RTL core keeps a reservation until a store-conditional, a trap or an mret",
          "[core]") {
  const Program program(R"(
    handler 1f; j 2f
  1:
    jr s1
    .macro try between:vararg
    la s1, 3f; csrw mepc, s1
    lr.w a1, (sp); \between
  3:
    sc.w a1, a1, (sp); print a1
    .endm
  2:
    addi s0, sp, 4; li t0, MSIP; li t1, 1; sw t1, 0(t0); csrwi mie, 8
    try
    try lw a2, 0(s0)
    try lr.w a2, (s0)
    try sc.w a2, a2, (s0)
    try sc.w a2, a2, (sp)
    try ecall
    try csrsi mstatus, 8
    csrw mie, zero
    try mret
  )");
  const Words failed = {0, 0, 1, 1, 1, 1, 1, 1};
  CHECK(program.run_in_lockstep() == failed);
  CHECK(program.run_with_stalls(1) == failed);
}

TEST_CASE("an interrupt may arrive in any cycle of any instruction on the RTL core", "[core]") {
  const int vectored = GENERATE(0, 1);
  std::string body;
  for (const std::string& instruction : kInstructions) body += instruction + "\n";
  for (const std::string& instruction : kTrappingInstructions) {
    body += "la s1, 9f; " + instruction + "; 9:\n";
  }
  body += "la s1, 9f; li a3, RAM_END; lw a3, -2(a3); 9:\n";
  // The timer ticks every ten cycles, and a run of nops moves the body against it.
  constexpr std::uint32_t kTicks = 70;
  constexpr std::uint32_t kNops = 10;
  const Program program(fmt::format(R"(
    handler vectors + {vectored}; j start
  vectors:
    j either
    .fill 6, 4, 0
    j timer
  either:
    csrr s7, mcause; bltz s7, timer
    csrw mepc, s1; mret
  timer:
    csrr s7, mepc; csrr s7, mtval; csrr s7, mstatus
    sw s0, 4(s2); addi s6, s6, 1; mret
  start:
    li s0, -1; li s2, MTIMECMP; li s3, MTIME; li s8, 0x80
    sw s0, 4(s2); csrw mie, s8; csrsi mstatus, 8
    sw sp, 0(sp); mv a0, sp; mv a1, sp
    li s4, {ticks}
  next_tick:
    li s5, 4 * {nops}
  next_nop:
    lw t0, 0(s3); add t0, t0, s4; sw t0, 0(s2); sw zero, 4(s2)
    la t0, 8f; sub t0, t0, s5; jr t0
    .fill {nops}, 4, 0x13
  8:
    {body}
    csrc mie, s8; nop; csrs mie, s8
    csrci mstatus, 8; lw t0, 4(s2); bnez t0, 7f; wfi
  7:
    csrsi mstatus, 8
    addi s5, s5, -4; bnez s5, next_nop
    addi s4, s4, -1; bnez s4, next_tick
    print s6
  )",
                                    fmt::arg("vectored", vectored), fmt::arg("ticks", kTicks),
                                    fmt::arg("nops", kNops), fmt::arg("body", body)));
  CHECK(program.run_in_lockstep() == Words{kTicks * kNops});
  CHECK(program.run_with_stalls(1) == Words{kTicks * kNops});
}

TEST_CASE("the RTL core takes interrupts in order of urgency, each at its vector", "[core]") {
  const Program program(R"(
    handler vectors + 1; j start
  vectors:
    .rept 12
    jal a1, 1f
    .endr
  1:
    la a2, vectors + 4; sub a1, a1, a2; csrr a2, mcause; csrr a3, mip
    bset t0, zero, a2; csrc mie, t0
    print a1; print a2; print a3
    mret
  start:
    li t0, MTIMECMP; sw zero, 0(t0); sw zero, 4(t0)
    li t0, MSIP; li t1, 1; sw t1, 0(t0)
    # The UART interrupts when it can send.
    li t0, 0x0c000028; sw t1, 0(t0)
    li t0, 0x0c002000; li t1, 0x400; sw t1, 0(t0)
    li t0, 0x10000000; li t1, 2; sb t1, 1(t0)
    li t0, 0x888; csrw mie, t0; csrsi mstatus, 8
  )");
  const Words expected = {44, 0x8000000b, 0x888, 12, 0x80000003, 0x888, 28, 0x80000007, 0x888};
  CHECK(program.run_in_lockstep() == expected);
}

}  // namespace pqvp::test::rtl_core
