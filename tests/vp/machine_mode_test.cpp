#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

// What the comparison with QEMU cannot cover. Each program exits with the value under test.
namespace pqvp::test {
namespace {

// On the model, and the same on the RTL.
int result_of(const std::string& source, const std::string& march = "rv32ima") {
  const GuestProgram program = GuestProgram::assembly(source, march);
  const Run model = program.run({"--platform", "bare", "--max-cycles", "1000000"});
  const Run rtl =
      program.run({"--platform", "bare", "--max-cycles", "1000000", "--lockstep", "core"});
  INFO(source << model.err << rtl.err);
  REQUIRE(model.stats.at("stop") == "exit");
  CHECK(rtl.status == model.status);
  return model.status;
}

const std::string kExitWithCause = R"(
    la t0, 9f
    csrw mtvec, t0
    j 8f
    .balign 4
  9:
    csrr a0, mcause
    andi a0, a0, 31
    finish a0
  8:
)";

}  // namespace

TEST_CASE("each mhpmevent bit counts its own event", "[core]") {
  const std::string body = R"(
    csrw mhpmcounter3, zero
    lw a1, 0(sp)
    add a1, a1, a1
    sw a1, 0(sp)
    sw a1, 4(sp)
    la a2, 1f
    jr a2
  1:
    beqz zero, 2f
  2:
    bnez zero, 2b
    bnez zero, 2b
    j 3f
    .half 0
  3:
    nop
    .half 0x0001
    csrr a0, mhpmcounter3
  )";
  // 13 instructions, and stalls for a load (1), a jalr (1 + 1), a branch (2) and a split jump (2).
  const int expected[] = {20, 13, 1, 1, 1, 1, 2, 2, 3, 1, 1, 7};
  for (int bit = 0; bit < 12; ++bit) {
    CAPTURE(bit);
    CHECK(result_of("li t0, " + std::to_string(1 << bit) + "\ncsrw mhpmevent3, t0" + body) ==
          expected[bit]);
  }
}

TEST_CASE("counters can be written, stopped and carried into their high half", "[core]") {
  CHECK(result_of("li t0, 40; csrw minstret, t0; nop; nop; csrr a0, instret") == 42);
  CHECK(result_of("csrwi mcountinhibit, 1; csrwi mcycle, 7; nop; csrr a0, mcycle") == 7);
  CHECK(result_of("csrwi mcycleh, 4; li t0, -1; csrw mcycle, t0; nop; csrr a0, cycleh") == 5);
}

TEST_CASE("the time CSR and mtime count at 10 MHz", "[core]") {
  // 250 rounds of four cycles.
  const std::string delay = "li t0, 250; 1: addi t0, t0, -1; bnez t0, 1b; ";
  CHECK(result_of(delay + "csrr a0, time") == 100);
  CHECK(result_of(delay + "li t0, 0x0200bff8; lw a0, 0(t0)") == 100);
}

TEST_CASE("each exception has its cause", "[core]") {
  CHECK(result_of(kExitWithCause + "jr zero") == 1);
  CHECK(result_of(kExitWithCause + "csrw cycle, a0") == 2);
  CHECK(result_of(kExitWithCause + ".half 0, 0") == 2);
  CHECK(result_of(kExitWithCause + "ebreak", "rv32imac") == 3);
  CHECK(result_of(kExitWithCause + "addi t0, sp, 1; lr.w a0, (t0)") == 4);
  CHECK(result_of(kExitWithCause + "li t0, 0x87fffffe; lw a0, 0(t0)") == 5);
  CHECK(result_of(kExitWithCause + "addi t0, sp, 2; amoadd.w a0, a0, (t0)") == 6);
  CHECK(result_of(kExitWithCause + "amoor.w a0, a0, (zero)") == 7);
  CHECK(result_of(kExitWithCause + "ecall") == 11);
}

TEST_CASE("a software interrupt comes before a timer interrupt", "[core]") {
  CHECK(result_of(kExitWithCause + R"(
    li t0, 0x02004000; sw zero, 0(t0); sw zero, 4(t0)
    li t0, 0x02000000; li t1, 1; sw t1, 0(t0)
    li t0, 0x88; csrw mie, t0
    csrsi mstatus, 8
  )") == 3);
}

TEST_CASE("waiting for a far timer takes its cycles but no host time") {
  const std::string wait = GENERATE("wfi", "j .", "beqz zero, .", "la t0, 1f; 1: jr t0");
  const Run run = GuestProgram::assembly(kExitWithCause + R"(
    li t0, 0x02004000; sw zero, 0(t0); li t1, 16; sw t1, 4(t0)
    li t0, 0x80; csrw mie, t0
    csrsi mstatus, 8
  )" + wait)
                      .run();
  CHECK(run.status == 7);
  const std::int64_t late = run.stats.at("cycles").get<std::int64_t>() - (160LL << 32);
  CHECK((late > 0 && late < 30));
}

TEST_CASE("the UART interrupts for each byte of --uart-input") {
  const ScratchDir folder;
  write_file(folder / "input", "echo.");
  const Run run = GuestProgram::assembly(R"(
    li s0, 0x10000000; li t1, 1; sb t1, 1(s0)
    li t0, 0x0c000028; sw t1, 0(t0)
    li t0, 0x0c002000; li t1, 0x400; sw t1, 0(t0)
    li t0, 0x800; csrw mie, t0
    li s1, 0x0c200004; li s2, '.'
  1:
    wfi
    lw t0, 0(s1); lbu t1, 0(s0); sb t1, 0(s0); sw t0, 0(s1)
    bne t1, s2, 1b
  )")
                      .run({"--uart-input", folder / "input"});
  CHECK(run.status == 0);
  CHECK(run.out == "echo.");
}

}  // namespace pqvp::test
