// RTL that is legal but not like ours. planted_bugs.cmake says how these two differ.
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

const std::string kForeignCore = "core=" PQVP_PLUGIN_DIR "/planted/core-foreign.so";
const std::string kForeignTyrca = "tyrca=" PQVP_PLUGIN_DIR "/planted/tyrca-foreign.so";

}  // namespace

TEST_CASE("a core that reads whole words gets each of the UART's registers") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x10000000
    li t0, 3; sb t0, 3(s0); li t0, 'S'; sb t0, 7(s0)
    .irp offset, 5, 7, 0, 3, 2
    lbu t0, \offset(s0); sb t0, 0(s0)
    .endr
  )");
  const ScratchDir folder;
  write_file(folder / "in", "x");
  const Run run = program.run({"--lockstep", kForeignCore, "--uart-input", folder / "in"});
  CHECK(run.status == 0);
  CHECK(run.out == "\x61Sx\3\1");
}

TEST_CASE("a word that any other core reads from the UART is one register") {
  const GuestProgram program =
      GuestProgram::assembly("li s0, 0x10000000; lbu t0, 5(s0); lw a0, 0(s0); srli a0, a0, 16");
  CHECK(program.run().status == 0);
  CHECK(program.run({"--rtl", "core"}).status == 0);
}

TEST_CASE("a core is neither kept waiting nor blamed for an operand that is not read") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li a1, 3; li a2, 7; li s0, 100
  1: .insn r 0x0b, 0, 0, a0, a1, a2
    addi s0, s0, -1; bnez s0, 1b
  )");
  const Run foreign = program.run({"--lockstep", kForeignCore});
  CHECK(foreign.status == 9);
  CHECK(foreign.stats.at("cycles") == program.run({"--rtl", "core"}).stats.at("cycles"));
}

TEST_CASE("a coprocessor's exception ends the run on a core that cannot take it") {
  const GuestProgram program = GuestProgram::assembly(R"(
    la t0, 1f; csrw mtvec, t0; li t0, 0x200; csrs mstatus, t0
    li a1, 0x88000000; vl1re8.v v1, (a1)
  1: li a0, 0)",
                                                      "rv32ima_zve32x");
  for (const char* option : {"--rtl", "--lockstep"}) {
    const Run run = program.run({option, kForeignCore});
    CHECK(run.status == 123);
    CHECK_THAT(run.err, contains("load access fault at address 0x88000000") &&
                            contains("v1, (a1)") && contains("no x_result_exc_i"));
  }
}

TEST_CASE("the SDK takes interrupts on a core that forces vectored mtvec") {
  const auto probe = [](const char* part) {
    return run_with_stats(PQVP_SDK_PROBE,
                          {"--platform", "bare", "--rtl", kForeignCore, "--", part});
  };
  CHECK(probe("registers").out == "3 0\n7 0\n11 0\n");
  CHECK_THAT(probe("unhandled").err, contains("fault: timer interrupt"));
}

TEST_CASE("a core without the newer ports and state is refused only where it needs them") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li a0, 5; la t0, 1f; slti x0, t0, 1; addi a0, a0, 2; slti x0, x0, 2
    .data; 1: .asciz "part")");
  const auto run = [&program](std::vector<std::string> options) {
    options.insert(options.end(), {"--lockstep", kForeignCore});
    return program.run(options);
  };
  CHECK(run({"--rtl-from", "part"}).status == 7);
  CHECK(run({"--set", "core.user_mode=true"}).status == 7);
  CHECK_THAT(run({"--set", "core.isa=rv32ima"}).err, contains("needs the port omit_i"));
  CHECK_THAT(run({"--set", "core.user_mode=true", "--set", "core.pmp_regions=1"}).err,
             contains("needs the port x_issue_mode_o"));
  CHECK_THAT(run({"--set", "core.pmp_regions=1", "--rtl-from", "part"}).err,
             contains("needs 158 words of STATE, and it has 136"));
}

TEST_CASE("plusargs go to the RTL") {
  const GuestProgram program = GuestProgram::assembly("");
  CHECK_THAT(program.run({"--rtl", kForeignCore, "+n=271828"}).err, contains("271828"));
  CHECK(program.run({"+n=271828"}).status == 125);
}

TEST_CASE("an instruction that only the RTL knows passes on the secrets of all three operands") {
  const std::string secret = GENERATE("a0", "a1", "a2", "a3");
  const Run run = GuestProgram::assembly("li t0, 4; slt x0, sp, t0; lw " + secret + R"(, 0(sp)
    .insn r 0x2b, 0, 0, a0, a1, a2
    beqz a0, 1f
  1: li a0, 0
  )")
                      .run({"--rtl", kForeignTyrca, "--check-leaks"});
  CHECK(run.status == (secret == "a3" ? 0 : 121));
}

}  // namespace pqvp::test
