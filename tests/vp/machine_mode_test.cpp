#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

// What the comparison with QEMU cannot cover. Each program exits with the value under test.
namespace pqvp::test {
namespace {

// Returns the program's result on the model, and checks that the RTL gives the same.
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

// Runs `source` and then requires that a0 holds the value of an assembler's expression.
std::string expect(const std::string& source, const std::string& value) {
  return fmt::format("{}\nli t6, {}; sub a0, a0, t6; snez a0, a0; beqz a0, 7f; finish a0; 7:\n",
                     source, value);
}

// Runs `instruction`, which must trap, and goes on with a0 read from a CSR.
std::string after_trap(const std::string& instruction, const std::string& csr) {
  return fmt::format(
      "la t0, 6f; csrw mtvec, t0; {}; li a0, 2; finish a0; .balign 4; 6: csrr a0, {}", instruction,
      csr);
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

// Zicsr: "the explicit write is done instead of the update from the side effect". The privileged
// ISA: a write to one half of a counter changes only that half.
TEST_CASE("a write to either half of any counter replaces what the instruction adds", "[core]") {
  for (const bool counts_cycles : {false, true}) {
    std::string source;
    for (int index = 0; index < 32; ++index) {
      if (index == 1) continue;
      const std::string low = std::to_string(0xb00 + index);
      const std::string high = std::to_string(0xb80 + index);
      if (index >= 3) source += fmt::format("csrwi {}, {}\n", 0x320 + index, counts_cycles ? 1 : 2);
      const auto add = [&](const char* steps, const char* value) {
        source += expect(fmt::format(fmt::runtime(steps), low, high), value);
      };
      add("li t0, 100; csrw {0}, t0; csrwi {1}, 0; csrr a0, {0}", "100");
      add("li t0, 100; csrw {0}, t0; csrsi {1}, 1; csrci {1}, 1; csrr a0, {0}", "100");
      // The low half is about to wrap round, but neither write lets it.
      add("li t0, -1; csrwi {1}, 5; csrw {0}, t0; csrwi {0}, 0; csrr a0, {1}", "5");
      add("li t0, -1; csrw {0}, t0; csrwi {1}, 5; csrr a0, {0}", "-1");
      add("li t0, -1; csrw {0}, t0; csrwi {1}, 5; nop; csrr a0, {1}", "6");
      // A read does not suppress the increment, as a write does.
      add("li t0, -1; csrwi {1}, 5; csrw {0}, t0; csrr a0, {1}; csrr a0, {1}", "6");
    }
    CHECK(result_of(source) == 0);
  }
}

TEST_CASE("a counter has seen the cycles for which the reading instruction waited", "[core]") {
  CHECK(result_of("csrwi mcycle, 0; lw a1, 0(sp); csrr a0, mcycle") == 1);
  CHECK(result_of("csrwi mcycle, 0; lw a0, 0(sp); csrr a0, mcycle") == 2);
  CHECK(result_of("csrwi mcycle, 0; j 1f; .half 0; 1: csrr a0, mcycle") == 3);
}

TEST_CASE("a jalr that links into its base counts as a hazard, as on the real core", "[core]") {
  CHECK(result_of("csrwi mhpmevent3, 8; call 1f; 1: csrr a0, mhpmcounter3") == 2);
}

TEST_CASE("mcycle runs on in wfi, and a trapping instruction does not retire", "[core]") {
  // The timer ticks every ten cycles.
  CHECK(result_of(R"(
    li t0, 0x02004000; sw zero, 4(t0); li t1, 1005; sw t1, 0(t0); li t0, 0x80; csrw mie, t0
    wfi; csrr a0, mcycle; li t0, 100; divu a0, a0, t0
  )") == 100);
  for (const std::string instruction : {"ecall", "ebreak", ".word -1", "lw a0, 0(zero)"}) {
    CHECK(result_of(after_trap("csrwi minstret, 9; " + instruction, "minstret")) == 9);
  }
}

TEST_CASE("each CSR keeps only the bits that a hart with machine mode alone may have", "[core]") {
  const auto after_writing = [](const char* csr, const char* written, const char* read) {
    return expect(fmt::format("li t0, {1}; csrw {0}, t0; csrr a0, {0}; csrwi {0}, 0", csr, written),
                  read);
  };
  CHECK(result_of(after_writing("mstatus", "-1", "3 << 11 | 1 << 7 | 1 << 3")) == 0);
  CHECK(result_of(after_writing("mstatus", "0", "3 << 11")) == 0);
  CHECK(result_of(after_writing("0x310", "-1", "0")) == 0);
  CHECK(result_of(after_writing("misa", "0", "1 << 30 | 1 << 12 | 1 << 8 | 1 << 2 | 1")) == 0);
  CHECK(result_of(after_writing("mie", "-1", "1 << 11 | 1 << 7 | 1 << 3")) == 0);
  CHECK(result_of(after_writing("mip", "-1", "0")) == 0);
  CHECK(result_of(after_writing("mepc", "-1", "-2")) == 0);
  CHECK(result_of(after_writing("mtval", "-1", "-1")) == 0);
  CHECK(result_of(after_writing("mtvec", "-3", "-3")) == 0);
  CHECK(result_of(after_writing("mtvec", "-2", "0")) == 0);
  CHECK(result_of(after_writing("mcountinhibit", "-1", "~2")) == 0);
}

TEST_CASE("a trap and an mret move the interrupt enable through MPIE", "[core]") {
  CHECK(result_of(expect(after_trap("csrwi mstatus, 8; ecall", "mstatus"), "0x1880")) == 0);
  CHECK(result_of(
            expect(after_trap("li t0, 0x80; csrw mstatus, t0; ecall", "mstatus"), "0x1800")) == 0);
  const std::string mret = "csrw mstatus, t0; la t0, 1f; csrw mepc, t0; mret; 1: csrr a0, mstatus";
  CHECK(result_of(expect("li t0, 0x80; " + mret, "0x1888")) == 0);
  CHECK(result_of(expect("li t0, 8; " + mret, "0x1880")) == 0);
}

TEST_CASE("whether a CSR instruction writes depends on its fields, not on their values", "[core]") {
  for (const char* write : {"li t1, 0; csrs cycle, t1", "li t1, 0; csrc mhartid, t1",
                            "csrw instret, zero", "csrwi time, 0"}) {
    CHECK(result_of(after_trap(write, "mcause")) == 2);
  }
  CHECK(result_of("csrs cycle, zero; csrc cycle, zero; csrsi time, 0; csrrci a0, mhartid, 0") == 0);
}

TEST_CASE("the CSRs of less privileged modes and of debug mode do not exist", "[core]") {
  // 0x30a is menvcfg, and 0xb01 is where a machine-mode alias of time would be.
  for (const std::string csr :
       {"medeleg", "mideleg", "mcounteren", "0x30a", "satp", "dcsr", "0xb01"}) {
    CHECK(result_of(after_trap("csrr a0, " + csr, "mcause")) == 2);
  }
}

TEST_CASE("mtval has the part of a misaligned access that failed", "[core]") {
  const auto fails_at = [](const std::string& access, const char* address, const char* part) {
    return expect(after_trap(fmt::format("li s0, {}; {} a0, 0(s0)", address, access), "mtval"),
                  part);
  };
  std::string source;
  for (const std::string access : {"lw", "lh", "sw", "sh"}) {
    source += fails_at(access, "0x87ffffff", "0x88000000");
    source += fails_at(access, "0x7fffffff", "0x7fffffff");
    source += fails_at(access, "0x88000003", "0x88000003");
  }
  CHECK(result_of(source) == 0);
  CHECK(run_qemu(GuestProgram::assembly(fails_at("lw", "0x87ffffff", "0x88000000")).elf()).status ==
        0);
}

TEST_CASE("mtval has the encoding of an illegal instruction, and no more", "[core]") {
  CHECK(result_of(expect(after_trap(".word -1", "mtval"), "-1")) == 0);
  CHECK(result_of(expect(after_trap(".half 0x8002, -1", "mtval"), "0x8002")) == 0);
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
