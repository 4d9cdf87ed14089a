// The corners of PMP, user mode and ISA subsets in which QEMU is no reference. Expected values are
// from the privileged specification, or where that leaves a choice, from the core's page.
#include "tests/vp/rtl_core_program.hpp"

namespace pqvp::test {
namespace {

using rtl_core::Options;
using rtl_core::Words;

const Options kProtected = {"--set", "core.pmp_regions=16", "--set", "core.user_mode=true"};

// `user` goes on in user mode, and `allow_all` gives it all of memory through entry 15. After
// `log_traps`, a trap prints mcause and mtval, and the program goes on in machine mode at s4.
const std::string kProtectionMacros = rtl_core::kMacros + R"(
    .macro user
    li t6, 0x1800; csrc mstatus, t6; la t6, 98f; csrw mepc, t6; mret
98:
    .endm
    .macro allow_all
    li t6, -1; csrw pmpaddr15, t6; li t6, 0x1f000000; csrw pmpcfg3, t6
    .endm
    .macro show csr
    csrr t5, \csr; print t5
    .endm
    .macro log_traps
    handler 96f; j 97f
96: show mcause; show mtval; jr s4
97:
    .endm
    .macro try instruction:vararg
    la s4, 95f; \instruction
95:
    .endm
    .macro try_as_user instruction:vararg
    la s4, 95f; user; \instruction; ecall
95:
    .endm
)";

GuestProgram protection_program(const std::string& source) {
  return GuestProgram::assembly(kProtectionMacros + source + "\nli a0, 0", "rv32ima_zve32x");
}

Run run_with(const GuestProgram& program, Options options, const Options& more) {
  options.insert(options.end(), more.begin(), more.end());
  return program.run(options);
}

void check_prints(const std::string& source, const Words& expected,
                  const Options& core = kProtected) {
  const GuestProgram program = protection_program(source);
  for (const Options& way :
       {Options{"--engine", "interpret"}, Options{"--set", "simulation.translate_after=0"},
        Options{"--lockstep", "core"}}) {
    const Run run = run_with(program, core, way);
    INFO(way[1] << "\n" << run.err);
    CHECK(run.status == 0);
    Words words(run.out.size() / 4 + 1);
    std::memcpy(words.data(), run.out.data(), run.out.size());
    words.pop_back();
    CHECK(words == expected);
  }
}

void check_fault(const std::string& source, const std::string& message,
                 const Options& core = kProtected) {
  const GuestProgram program = protection_program(source);
  for (const Options& way : {Options{}, Options{"--rtl", "core"}}) {
    const Run run = run_with(program, core, way);
    CHECK(run.status == 123);
    CHECK_THAT(run.err, contains(message));
  }
}

Options with_isa(const std::string& isa) { return {"--set", "core.isa=" + isa}; }

}  // namespace

TEST_CASE("without PMP and user mode, their CSRs and fields are absent", "[core]") {
  check_prints(R"(log_traps; try csrr t0, pmpcfg0; try csrr t0, pmpaddr0; try csrr t0, mcounteren
    li t0, 0x220000; csrw mstatus, t0; show mstatus; user; show misa)",
               {2, 0x3a0022f3, 2, 0x3b0022f3, 2, 0x306022f3, 0x1800, 0x40001105}, {});
}

TEST_CASE("the PMP's CSRs keep only legal values, in the entries that exist", "[core]") {
  check_prints(R"(log_traps; li t0, 0x7f7f0602; csrw pmpcfg0, t0; show pmpcfg0
    li t0, -1; csrw pmpaddr2, t0; csrw pmpaddr3, t0; csrw pmpcfg1, t0
    show pmpaddr2; show pmpaddr3; show pmpcfg1; try csrr t0, 0x3a4; try csrr t0, 0x3c0)",
               {0x001f0400, ~0U, 0, 0, 2, 0x3a4022f3, 2, 0x3c0022f3},
               {"--set", "core.pmp_regions=3"});
}

TEST_CASE("a locked range binds machine mode, in code that has already run", "[core]") {
  check_prints(R"(log_traps; li s0, 0x80010000; li s1, 100
    li t0, 0x20004000; csrw pmpaddr0, t0; addi t0, t0, 1; csrw pmpaddr1, t0
    la s4, 2f
  1: sw s1, 0(s0); sw s1, 4(s0); addi s1, s1, -1; bnez s1, 1b
    li t0, 0x8900; csrw pmpcfg0, t0; li s1, 7; j 1b
  2: csrw pmpaddr0, zero; csrw pmpaddr1, zero; csrwi pmpcfg0, 1
    show pmpaddr0; show pmpaddr1; show pmpcfg0; lw t0, 0(s0); print t0)",
               {7, 0x80010000, 0x20004000, 0x20004001, 0x8901, 1}, {"--set", "core.pmp_regions=2"});
}

TEST_CASE("a range starts at 0 in the first entry, and is empty unless it rises", "[core]") {
  check_prints(R"(log_traps; allow_all; li s0, 0x0200bff8; csrwi pmpcfg0, 0x08
    try_as_user lw t0, 0(s0)
    li t0, 0x04000000; csrw pmpaddr0, t0
    try_as_user lw t0, 0(s0)
    li t0, 0x0800; csrw pmpcfg0, t0; csrwi pmpaddr1, 1
    try_as_user lw t0, 0(s0)
    try_as_user lw t0, -2(zero))",
               {8, 0, 5, 0x0200bff8, 8, 0, 5, 0xfffffffe});
}

TEST_CASE("an access that an entry matches in part fails whole, in any mode", "[core]") {
  check_prints(R"(log_traps; li s0, 0x80010000; li t0, 0x20004001; csrw pmpaddr0, t0
    csrwi pmpcfg0, 0x17; li t1, -1
    try sw t1, 2(s0); try sh t1, 7(s0); try sh t1, 5(s0)
    lw t0, 0(s0); print t0; lw t0, 4(s0); print t0)",
               {7, 0x80010002, 7, 0x80010007, 0, 0x00ffff00});
}

TEST_CASE("code that runs on into a word that it may not execute stops at that half", "[core]") {
  // Each pass forbids an earlier word of code that has already run.
  check_prints(R"(log_traps; allow_all; la s0, 2f; addi s1, s0, 12; la s4, 3f; csrwi pmpcfg0, 0x13
  1: srli t0, s1, 2; csrw pmpaddr0, t0; csrw mepc, s0; mret
  3: csrr t0, mepc; sub t0, t0, s0; print t0; addi s1, s1, -4; bgeu s1, s0, 1b; j 4f
    .org 0x1000
  2: nop; short c.nop; nop; short c.nop; ecall
  4:)",
               {1, 0x8000100c, 12, 1, 0x80001008, 6, 1, 0x80001004, 4, 1, 0x80001000, 0});
}

TEST_CASE("an AMO that the PMP refuses is a store fault, and a failing sc.w none", "[core]") {
  check_prints(R"(log_traps; allow_all; li s0, 0x80010000; li t0, 0x20004000; csrw pmpaddr0, t0
    csrwi pmpcfg0, 0x10; try_as_user amoor.w t0, t0, (s0); try_as_user sc.w t0, t0, (s0))",
               {7, 0x80010000, 8, 0});
}

TEST_CASE("user mode has no memory with a PMP that is off, and all of it without one", "[core]") {
  const std::string source =
      "log_traps; li s0, 0x80010000; li t0, 0x73; sw t0, 0(s0); fence.i\n"
      "csrw mepc, s0; la s4, 1f; mret; 1:";
  check_prints(source, {1, 0x80010000});
  check_prints(source, {8, 0}, {"--set", "core.user_mode=true"});
}

TEST_CASE("MPP holds two levels, and an mret to user mode clears MPRV", "[core]") {
  check_prints(R"(log_traps; allow_all; show mstatus; li t0, 0x0800; csrw mstatus, t0; show mstatus
    li t0, 0x20000; csrw mstatus, t0; show mstatus; try_as_user nop; show mstatus)",
               {0, 0, 0x20000, 8, 0, 0});
}

TEST_CASE("wfi waits in user mode, where interrupts need no MIE", "[core]") {
  check_prints(R"(log_traps; allow_all; li t0, MTIMECMP; li t1, 500; sw t1, 0(t0); sw zero, 4(t0)
    li t0, 0x80; csrw mie, t0; try_as_user wfi; show mstatus)",
               {0x80000007, 0, 0});
}

TEST_CASE("a fault just before an interrupt's handler still comes from user mode", "[core]") {
  const GuestProgram program = protection_program(R"(allow_all; handler 2f; li s1, 0; li s2, 300
    li s0, MTIMECMP; li t0, 0x80; csrw mie, t0; sw zero, 4(s0); li s3, MTIME; j 3f
  1: lw t0, 0(zero); j 1b
  2: csrr t0, mstatus; or s1, s1, t0; csrr t0, mcause; bltz t0, 3f; mret
  3: lw t0, 0(s3); addi t0, t0, 6; sw t0, 0(s0); addi s2, s2, -1
    la t0, 1b; csrw mepc, t0; beqz s2, 4f; mret
  4: srli a0, s1, 11; finish a0)");
  for (const char* seed : {"1", "2", "3"}) {
    const Run run = run_with(program, kProtected, {"--lockstep", "core", "--stalls", seed});
    INFO(run.err);
    CHECK(run.status == 0);
  }
}

TEST_CASE("only offloads that leave memory alone run under the PMP in user mode", "[core]") {
  const std::string source = R"(log_traps; li t0, 0x200; csrs mstatus, t0; li s0, 0x80010000
    vsetivli zero, 4, e32, m1, ta, ma
    call store; la s4, 1f; user; call store; ecall
  1: try_as_user vadd.vv v1, v1, v1
    try_as_user csrr t0, vl
    try_as_user .insn r 0x0b, 0, 0, a0, a1, a2
    li t0, 0x20000; csrs mstatus, t0; try vle32.v v1, (s0)
    j 2f
  store: vse32.v v1, (s0); ret
  2:)";
  Options core = {"--platform", "pqc", "--set", "core.user_mode=true"};
  check_prints(source, {8, 0, 8, 0, 8, 0, 8, 0}, core);
  core.insert(core.end(), {"--set", "core.pmp_regions=16"});
  check_prints("allow_all\n" + source, {2, 0x020460a7, 8, 0, 8, 0, 8, 0, 2, 0x02046087}, core);
  check_fault("allow_all; li t0, 0x200; csrs mstatus, t0; user; vse32.v v1, (sp)",
              "The PMP cannot check a coprocessor's loads and stores", core);
}

TEST_CASE("host calls and regions work from user mode", "[core]") {
  const GuestProgram program = protection_program(R"(allow_all; user; la a1, 1f; slti x0, a1, 1
    li a0, 4; slli x0, x0, 31; ebreak; srai x0, x0, 7; slti x0, x0, 2
    .data; 1: .asciz "task"; .text)");
  for (const Options& way : {Options{}, Options{"--lockstep", "core"}}) {
    const Run run = run_with(program, kProtected, way);
    CHECK(run.out == "task");
    CHECK_THAT(run.stats.at("regions").dump(), contains("task"));
  }
}

TEST_CASE("Spike's format of the trace has the privilege level") {
  const ScratchDir folder;
  run_with(protection_program("allow_all; user"), kProtected,
           {"--trace", folder / "trace", "--trace-format", "spike"});
  CHECK_THAT(read_file(folder / "trace"),
             Catch::Matches(R"((core   0: 3 .*\n)+(core   0: 0 .*\n)+)"));
}

TEST_CASE("a fault names the PMP's entry, or what user mode may not do", "[core]") {
  const std::string entry = "allow_all; li s0, 0x80010000; li t0, 0x20004001; csrw pmpaddr1, t0\n";
  const std::string read_only = entry + "li t0, 0x1900; csrw pmpcfg0, t0\n";
  check_fault(read_only + "user; sw t0, 4(s0)",
              "PMP entry 1 does not let user mode write 0x80010000 to 0x8001000f.");
  check_fault(read_only + "li t0, 0x20000; csrs mstatus, t0; sw t0, 4(s0)", "user mode write");
  check_fault(read_only + "handler 1f; user; jr s0; 1: j .",
              "PMP entry 1 does not let user mode execute");
  check_fault(read_only + "lw t0, 14(s0)", "PMP entry 1 matches only a part of the access.");
  check_fault(entry + "li t0, 0x9800; csrw pmpcfg0, t0; lb t0, 0(s0)",
              "PMP entry 1 is locked, and does not let the core read");
  check_fault("user", "No PMP entry matches, so user mode may not execute there.");
  check_fault("allow_all; user; lw t0, 0(zero)", "null pointer");
  check_fault("allow_all; user; csrr t0, mstatus", "User mode may not access the CSR mstatus.");
  check_fault("allow_all; user; rdinstret t0", "only if bit 2 of mcounteren is set.");
  check_fault("allow_all; user; mret", "User mode may not use mret.");
  check_fault("allow_all; user; ecall", "environment call from user mode");
  check_fault("csrw pmpaddr0, t0", "no CSR pmpaddr0; use --set core.pmp_regions=16.", {});
  check_fault("csrw mcounteren, t0", "no CSR mcounteren; use --set core.user_mode=true.", {});
}

TEST_CASE("without C, a jump to a half word traps on the jump, and mepc has no bit 1", "[core]") {
  check_prints(R"(log_traps; li t0, -1; csrw mepc, t0; show mepc; li s0, 0x80010002; li s1, 5
    la s4, 2f
  1: jalr s1, 1(s0)
  2: print s1; la t0, 1b; csrr t1, mepc; sub t0, t0, t1; print t0
    bne zero, zero, .+6)",
               {0xfffffffc, 0, 0x80010002, 5, 0}, with_isa("rv32ima"));
}

TEST_CASE("each half of A can be there alone, and misa shows only whole extensions", "[core]") {
  const std::string source = "log_traps; show misa; try lr.w t0, (sp); try amoor.w t0, t0, (sp)";
  check_prints(source, {0x40000100, 2, 0x100122af}, with_isa("rv32i_zaamo_zmmul"));
  check_prints(source, {0x40000104, 2, 0x405122af}, with_isa("rv32i_zalrsc_zca"));
}

TEST_CASE("a fault names the extension that is missing", "[core]") {
  const Options base = with_isa("rv32i_zbb");
  check_fault("div t0, t0, t0", "needs the M extension; use --set core.isa=rv32im_zbb.", base);
  check_fault("lr.w t0, (sp)", "needs the A extension; use --set core.isa=rv32ia_zbb.", base);
  check_fault(".half 1, 1", "needs the C extension; use --set core.isa=rv32ic_zbb.", base);
  check_fault("j .+6", "needs the C extension to jump to a half word", base);
}

TEST_CASE("a warning says that the image, core.isa and the vector unit do not fit") {
  const GuestProgram program = GuestProgram::assembly("", "rv32imc");
  const auto warnings = [&program](const std::string& isa, const std::string& platform) {
    const Run run = run_with(program, with_isa(isa), {"--quiet", "--platform", platform});
    return run.err;
  };
  CHECK_THAT(warnings("rv32ic_zbb", "bare"), contains("or use --set core.isa=rv32imc_zbb"));
  CHECK(warnings("rv32imc", "bare").empty());
  CHECK_THAT(warnings("rv32imc_zve32x", "bare"), contains("no vector unit"));
  CHECK(warnings("rv32imc_zve32x_zvl128b", "pqc").empty());
  CHECK_THAT(warnings("rv32imc_zve32x_zvl256b", "pqc"), contains("vector.vlen=256"));
}

}  // namespace pqvp::test
