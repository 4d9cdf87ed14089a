#include <fmt/format.h>

#include <cstring>

#include "tests/vp/each_implementation.hpp"

// Access faults of vector loads and stores. The values are those that RVV 1.0 requires, in its
// sections 3.7 (vstart), 7.7 (fault-only-first), 7.8 (segments) and 17.1 (precise traps).
namespace pqvp::test::vector_faults {
namespace {

using Words = std::vector<std::uint32_t>;

// RAM ends at s1 with the words 11 to 14, and the registers v4 to v7 hold -1. The handler prints
// mcause, mtval, vstart and vl, adds s2 to a1, and retries the instruction, or skips it if s2 is 0.
GuestProgram faulting_program(const std::string& body) {
  return GuestProgram::assembly(R"(
    .macro show value
    li t6, 0x10000000; mv t5, \value
    .rept 4; sb t5, 0(t6); srli t5, t5, 8; .endr
    .endm
    .macro show_words base
    .irp i, 0, 4, 8, 12; lw t0, \i(\base); show t0; .endr
    .endm
    .macro show_vector register
    vs1r.v \register, (sp); show_words sp
    .endm
    j start
  handler:
    .irp name, mcause, mtval, vstart, vl; csrr t0, \name; show t0; .endr
    add a1, a1, s2; bnez s2, 1f
    csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; csrwi vstart, 0
  1: mret
  start:
    la t0, handler; csrw mtvec, t0; li t0, 0x200; csrs mstatus, t0
    li s1, 0x88000000; addi s3, s1, -16
    vsetivli zero, 16, e32, m4, tu, mu; vmv.v.i v4, -1
    vsetivli zero, 4, e32, m1, tu, mu; vid.v v1; vadd.vi v1, v1, 11; vse32.v v1, (s3)
  )" + body + "\nli a0, 0",
                                "rv32ima_zve32x");
}

Words printed_by(const Run& run) {
  INFO(run.err);
  REQUIRE(run.status == 0);
  Words words(run.out.size() / 4);
  if (!words.empty()) std::memcpy(words.data(), run.out.data(), 4 * words.size());
  return words;
}

// With both engines, and with the RTL core in lockstep and under stalls.
Words run_on_each_core(const std::string& body) {
  const GuestProgram program = faulting_program(body);
  const Run run = run_in_each_implementation("core", program);
  const Words words = printed_by(run);
  CHECK(printed_by(program.run({"--lockstep", "core", "--stalls", "1"})) == words);
  return words;
}

constexpr std::uint32_t kEnd = 0x88000000;
constexpr std::uint32_t kOld = ~0U;

}  // namespace

TEST_CASE("a vector load traps at its first element outside memory", "[core]") {
  CHECK(run_on_each_core("addi a1, s1, -8; vle32.v v4, (a1); show_vector v4") ==
        Words{5, kEnd, 2, 4, 13, 14, kOld, kOld});
  // Only the second part of element 1 is outside.
  CHECK(run_on_each_core("addi a1, s1, -6; vle32.v v4, (a1)") == Words{5, kEnd, 1, 4});
  CHECK(run_on_each_core("addi a1, s1, -4; vl2re16.v v4, (a1)") == Words{5, kEnd, 2, 4});
  CHECK(run_on_each_core("vsetivli zero, 16, e8, m1, tu, mu; addi a1, s1, -1; vlm.v v4, (a1)") ==
        Words{5, kEnd, 1, 16});
  // Element 2 is inactive, so it cannot fault.
  CHECK(
      run_on_each_core("vmv.v.i v0, 9; addi a1, s1, -8; vle32.v v4, (a1), v0.t; show_vector v4") ==
      Words{5, kEnd + 4, 3, 4, 13, kOld, kOld, kOld});
  // The later elements are in RAM, but are not loaded.
  CHECK(run_on_each_core("li a2, -4; vlse32.v v4, (s1), a2; show_vector v4") ==
        Words{5, kEnd, 0, 4, kOld, kOld, kOld, kOld});
  CHECK(run_on_each_core("addi a1, s1, -12; vlseg2e32.v v4, (a1); show_vector v5") ==
        Words{5, kEnd, 1, 4, 13, kOld, kOld, kOld});
}

TEST_CASE("a vector store that traps has stored all that it can", "[core]") {
  CHECK(run_on_each_core("addi a1, s1, -4; vse32.v v1, (a1); show_words s3") ==
        Words{7, kEnd, 1, 4, 11, 12, 13, 11});
  // RVV allows the stores past the fault, and our unit makes them.
  CHECK(run_on_each_core("li a2, -4; vsse32.v v1, (s1), a2; show_words s3") ==
        Words{7, kEnd, 0, 4, 11, 14, 13, 12});
}

TEST_CASE("a vector load or store resumes at vstart after its handler", "[core]") {
  CHECK(run_on_each_core(R"(
    li s2, -8; addi a1, s1, -8; vle32.v v4, (a1); csrr a2, vstart; show a2; show_vector v4)") ==
        Words{5, kEnd, 2, 4, 0, 13, 14, 13, 14});
  CHECK(run_on_each_core("li s2, -12; addi a1, s1, -12; vse32.v v1, (a1); show_words s3") ==
        Words{7, kEnd, 3, 4, 11, 14, 12, 13});
  // The load overwrites its own indices, and element 2 is half outside.
  CHECK(run_on_each_core(R"(
    vid.v v4; vsll.vi v4, v4, 2; li s2, -6; addi a1, s1, -10; vluxei32.v v4, (a1), v4
    show_vector v4)") == Words{5, kEnd, 2, 4, 13 << 16, 14 << 16, 13, 14});
}

TEST_CASE("a fault-only-first load traps only for element 0", "[core]") {
  CHECK(run_on_each_core("vle32ff.v v4, (s1)") == Words{5, kEnd, 0, 4});
  CHECK(run_on_each_core("addi a1, s1, -4; vle32ff.v v4, (a1); csrr a2, vl; show a2") == Words{1});
}

TEST_CASE("nothing behind a vector access that traps has any effect", "[core]") {
  for (const std::string next : {"vmv.v.i v4, 0", "vsetivli s4, 1, e8, m1, ta, ma", "li s4, 1",
                                 "sw zero, 0(s3)", "csrwi mscratch, 1", "j 2f"}) {
    CAPTURE(next);
    CHECK(run_on_each_core(fmt::format(R"(
      la t0, 1f; csrw mtvec, t0; li t0, 0x200; csrc mstatus, t0
    3: vle32.v v8, (s1); {}
    2: finish s1
    1: csrr t0, mepc; la t1, 3b; sub t0, t0, t1; show t0
      csrr t0, mstatus; srli t0, t0, 9; andi t0, t0, 3; show t0
      csrr t0, mscratch; show t0; show s4; csrr t0, vl; show t0
      vmv.x.s t0, v4; show t0; lw t0, 0(s3); show t0)",
                                       next)) == Words{0, 3, 0, 0, 4, kOld, 11});
  }
}

TEST_CASE("a vector access takes its usual cycles before it traps", "[core]") {
  const GuestProgram program = faulting_program(R"(
    la t0, 1f; csrw mtvec, t0; addi a1, s1, -4
    csrr a2, mcycle; vle32.v v4, (a1)
  1: csrr a3, mcycle; sub a3, a3, a2; show a3)");
  // The first csrr, four beats, and the trap.
  for (const char* option : {"--quiet", "--engine=interpret", "--rtl=core"}) {
    CHECK(printed_by(program.run({option})) == Words{4 + 4 + 4});
  }
}

TEST_CASE("a vector access fault without a handler says why") {
  const auto report_of = [](const std::string& access, const Options& options = {}) {
    const Run run = faulting_program("csrw mtvec, zero\n" + access).run(options);
    CHECK(run.status == 123);
    return run.err;
  };
  // A loop, so that the store faults in translated code.
  for (const char* option : {"--quiet", "--engine=interpret", "--rtl=core"}) {
    CHECK_THAT(report_of("li a1, 0x87fff008; 1: vse32.v v1, (a1); addi a1, a1, 16; j 1b", {option}),
               contains("store access fault at address 0x88000000") &&
                   contains("vse32.v v1, (a1)") && contains("no trap handler"));
  }
  CHECK_THAT(report_of("li a1, 0x10000000; vle32.v v1, (a1)"),
             contains("reaches only memories, and uart is not one"));
}

TEST_CASE("secrets follow the part of a vector access that is done before it traps") {
  const auto status_of = [](const std::string& body) {
    return faulting_program("li t0, 4; addi t1, s1, -4; slt zero, t1, t0\n" + body + "; 1:")
        .run({"--check-leaks"})
        .status;
  };
  // The last word of RAM is secret.
  const std::string load = "addi a1, s1, -8; vle32.v v4, (a1); vs1r.v v4, (sp);";
  CHECK(status_of(load + "lw t0, 4(sp); beqz t0, 1f") == 121);
  CHECK(status_of(load + "lw t0, 0(sp); beqz t0, 1f; lw t0, 8(sp); beqz t0, 1f") == 0);
  // Element 1 is stored although element 0 traps.
  const std::string store =
      "vlse32.v v4, (t1), zero; addi a1, s1, 64; li a2, -80;"
      "vsse32.v v4, (a1), a2;";
  CHECK(status_of(store + "lw t0, -16(s1); beqz t0, 1f") == 121);
  CHECK(status_of(store + "lw t0, -12(s1); beqz t0, 1f") == 0);
}

}  // namespace pqvp::test::vector_faults
