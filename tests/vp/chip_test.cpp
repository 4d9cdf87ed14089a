#include <fmt/format.h>

#include "tests/vp/each_implementation.hpp"

// Devices and blocks that are moved, left out or repeated, as firmware meets them.
namespace pqvp::test {
namespace {

// Leaves in a0 the sum of 100 additions that the C-SRAM at `base` does. The loop gets translated.
std::string csram_sum(std::uint32_t base, std::uint32_t step) {
  return fmt::format(R"(
    li s0, {0:#x}; li s2, {0:#x} + 0x4000000 + (0x78 << 18); li t2, 100; li t0, {1}; sw t0, 16(s0)
  1: li t0, 1; sw t0, 0(s2); lw a0, 0(s0); sw a0, 32(s0); nop; nop; nop; nop; lw t1, 32(s0)
    addi t2, t2, -1; bnez t2, 1b
  )",
                     base, step);
}

// Starts the Mckeycutter at `base` on 64 words in descending order at `data`.
std::string start_sorting(std::uint32_t base, std::uint32_t data) {
  return fmt::format(R"(
    li s0, {:#x}; li s1, {:#x}; mv t0, s1; li t1, 64
  1: sw t1, 0(t0); addi t0, t0, 4; addi t1, t1, -1; bnez t1, 1b
    sw s1, 0x10(s0); sw s1, 0x14(s0); li t0, 64; sw t0, 0x1c(s0); li t0, 6; sw t0, 0x24(s0)
    li t0, 1; sw t0, 8(s0); li t0, 4; sw t0, 0(s0)
  )",
                     base, data);
}

// Sleeps until that source interrupts, and leaves the claimed source in a0.
std::string await_source(std::uint32_t source, std::uint32_t plic = 0x0c000000) {
  return fmt::format(R"(
    li t0, 1; li t1, {0:#x}; sw t0, 4 * {1}(t1); li t1, {0:#x} + 0x2000; li t0, 1 << {1}
    sw t0, 0(t1); li t0, 0x800; csrw mie, t0; wfi; li t1, {0:#x} + 0x200004; lw a0, 0(t1)
  )",
                     plic, source);
}

// Prints 160 bytes of the TRNG at `base`, and exits with its status if that shows a failure.
GuestProgram printing_entropy(std::uint32_t base) {
  return GuestProgram::assembly(fmt::format(R"(
    li s0, {:#x}; li s1, 0x10000000; li s2, 40
  1: lw a0, 0(s0); beqz a0, 1b
    addi t0, a0, -1; bnez t0, 2f
    lw t0, 4(s0); .rept 4; sb t0, 0(s1); srli t0, t0, 8; .endr
    addi s2, s2, -1; bnez s2, 1b
    li a0, 0
  2:
  )",
                                            base));
}

}  // namespace

TEST_CASE("every device answers where the platform puts it") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x40001000; li t0, 'u'; sb t0, 0(s0)
    li t1, 0x40002000; la t0, letter; sw t0, 0(t1); li t0, 3; sw t0, 4(t1)   # SYS_WRITEC
    li t1, 0x40014000; li t0, 5; sw t0, 0(t1); sw zero, 4(t1); li t0, 0x80; csrw mie, t0; wfi
    li t0, 2; sb t0, 1(s0)
  )" + await_source(5, 0x41000000) + R"(
    slli a0, a0, 16; li t0, 0x3333; or t0, t0, a0; li t1, 0x40003000; sw t0, 0(t1)
  letter: .byte 'm', 0, 0, 0
  )");
  const Run run = run_in_each_implementation(
      "core", program,
      bare_with({"uart.address=0x40001000", "uart.interrupt=5", "mailbox.address=0x40002000",
                 "finisher.address=0x40003000", "clint.address=0x40010000", "clint.frequency=1kHz",
                 "plic.address=0x41000000"}));
  CHECK(run.out == "um");
  CHECK(run.status == 5);
  CHECK(run.stats.at("cycles").get<double>() == Approx(500'000).margin(50));  // 5 ms at 100 MHz.
}

TEST_CASE("a second UART has its own registers and interrupt, and the first is the console") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x10000000; li s1, 0x10001000; li t0, '1'; sb t0, 0(s0); li t0, 2; sb t0, 1(s1)
  )" + await_source(11) + "lb t0, 1(s0); add a0, a0, t0");
  // The simulator's own modules leave every name to the user.
  const Run run = program.run(
      bare_with({"bus.type=uart", "bus.address=0x10001000", "bus.interrupt=11"}, {"--quiet"}));
  CHECK(run.status == 11);
  CHECK(run.out + run.err == "1");
}

TEST_CASE("an access to what was moved or left out says so, or else shows the map") {
  const GuestProgram program = GuestProgram::assembly("li t0, 0x10000000; sb t0, 0(t0)");
  CHECK_THAT(program.run(bare_with({"uart.enabled=false"})).err, contains("has no uart"));
  CHECK_THAT(program.run(bare_with({"uart.address=0x40001000"})).err,
             contains("has uart at 0x40001000"));
  const Run wild = GuestProgram::assembly("li t0, 0x30000000; lw t0, 0(t0)")
                       .run(bare_with({"uart.address=0x40001000"}));
  CHECK(wild.status == 123);
  CHECK_THAT(wild.err, contains("0x40001000-0x400010ff  16550 UART"));
}

TEST_CASE("firmware runs with no device but the finisher") {
  CHECK(GuestProgram::assembly("rdtime a0; addi a0, a0, 7")
            .run(bare_with({"uart.enabled=false", "clint.enabled=false", "plic.enabled=false",
                            "mailbox.enabled=false"}))
            .status == 7);
}

TEST_CASE("core.reset takes the place of the entry point") {
  const GuestProgram program = GuestProgram::assembly("li a0, 1; finish a0; .org 0x100; li a0, 2");
  CHECK(run_in_each_implementation("core", program, bare_with({"core.reset=0x80000100"})).status ==
        2);
}

TEST_CASE("a C-SRAM that is moved computes, waits and counts as it did") {
  const Run there = GuestProgram::assembly(csram_sum(0x40000000, 2)).run({"--platform", "csram"});
  const Run moved =
      run_in_each_implementation("csram", GuestProgram::assembly(csram_sum(0x51000000, 2)),
                                 bare_with({"csram.enabled=true", "csram.address=0x51000000"}));
  CHECK(moved.status == 200);
  CHECK(moved.results() == there.results());
}

TEST_CASE("two C-SRAMs are separate in models, RTL, lockstep, switching and waves") {
  const GuestProgram program = GuestProgram::assembly(
      csram_sum(0x40000000, 1) + "mv s5, a0; la t0, name; slti x0, t0, 1" +
      csram_sum(0x50000010, 2) +
      "slti x0, x0, 2; lw a0, 0(s0); sub a0, a0, s5; .data; name: .asciz \"part\"");
  const Options two = {"csram.enabled=true", "extra.type=csram", "extra.address=0x50000010",
                       "extra.size=1KiB"};
  const Run model = run_in_each_implementation("extra", program, bare_with(two));
  CHECK(model.status == 100);
  CHECK(model.counters("extra").at("instructions") == 100);

  const Run switched = program.run(bare_with(two, {"--lockstep", "extra", "--rtl-from", "part"}));
  CHECK(switched.results() == model.results());
  CHECK(switched.stats.at("blocks").at("extra").at("compared") > 400);
  CHECK(switched.stats.at("blocks").at("csram").at("implementation") == "model");

  const ScratchDir folder;
  const Run both = program.run(
      bare_with(two, {"--rtl", "csram", "--rtl", "extra", "--waves", folder / "w.fst"}));
  CHECK(both.results() == model.results());
  CHECK(read_file(folder / "w.csram.fst") != read_file(folder / "w.extra.fst"));
}

TEST_CASE("the leak checker follows a secret through a moved C-SRAM, and out of a moved UART") {
  const std::string prologue = R"(
    li t0, 4; slt x0, sp, t0; lw t1, 0(sp); li s0, 0x50000000; sw t1, 16(s0)
    li s2, 0x54000000 + (0x78 << 18); li t0, 1; sw t0, 0(s2); lw t1, 0(s0)
    li t0, 0x40001000; sb t1, 0(t0)
  )";
  const Options options =
      bare_with({"csram.enabled=true", "csram.address=0x50000000", "uart.address=0x40001000"},
                {"--check-leaks"});
  CHECK(GuestProgram::assembly(prologue).run(options).status == 0);
  CHECK(GuestProgram::assembly(prologue + "beqz t1, 1f; 1:").run(options).status == 121);
}

TEST_CASE("two Mckeycutters work at once, each with its own interrupt") {
  const GuestProgram program =
      GuestProgram::assembly(start_sorting(0x48000000, 0x80020000) +
                             start_sorting(0x50000400, 0x80030000) + await_source(13) + R"(
        lw t0, 0(s1); add a0, a0, t0; li s1, 0x80020000; lw t0, 4(s1); add a0, a0, t0
      )");
  const Options two = {"mckeycutter.enabled=true", "sorter.type=mckeycutter",
                       "sorter.address=0x50000400", "sorter.interrupt=13"};
  for (const Options& more :
       {Options{}, Options{"--rtl", "sorter"}, Options{"--lockstep", "all"}}) {
    const Run run = program.run(bare_with(two, more));
    INFO(run.err);
    CHECK(run.status == 13 + 1 + 2);
    CHECK(run.counters("sorter").at("busy_cycles") > 64);
  }
}

TEST_CASE("a block's refusals name its instance") {
  const GuestProgram program = GuestProgram::assembly(".insn r 0x0b, 0, 0, a0, x0, x0");
  CHECK(program.run(bare_with({"hqc.type=tyrca"}, {"--lockstep", "hqc"})).status == 0);
  CHECK_THAT(
      program.run(bare_with({"hqc.type=tyrca", "hqc.offload_cycles=2"}, {"--rtl", "hqc"})).err,
      contains("--set hqc.offload_cycles=0"));
  CHECK_THAT(program.run(bare_with({"sorter.type=mckeycutter", "sorter.stages=7"})).err,
             contains("--set sorter.stages=80"));
}

// The digests are of Python's hashlib.shake_256(struct.pack("<Q", seed) + name).digest(160).
TEST_CASE("the TRNG's words follow from its seed and its name") {
  const GuestProgram program = printing_entropy(0x103000);
  const Run run = run_in_each_implementation("core", program, bare_with({"trng.enabled=true"}));
  CHECK(sha256(run.out) == "4852c7c8157ae1dcea74719264906d963f639db5cd28e357df9c857e0213b3b9");
  CHECK(run.counters("trng").at("words") == 40);
  CHECK(run.counters("trng").at("empty_reads") == 0);
  CHECK(sha256(program.run(bare_with({"trng.enabled=true", "trng.seed=7"})).out) ==
        "7776c6d22c061bdfd843fc72a9920d22bcade67f309c2319aed4b716f9f0c138");
  CHECK(sha256(program.run(bare_with({"second.type=trng"})).out) ==
        "049004ec7a29a69467f00d5e7c348a172c6514c0b85916d16ec109e979aaf2d0");
}

TEST_CASE("the TRNG takes its time, and fails when it is set to") {
  const GuestProgram program = printing_entropy(0x103000);
  const Run slow = program.run(bare_with({"trng.enabled=true", "trng.cycles_per_word=10000"}));
  CHECK(slow.stats.at("cycles").get<double>() == Approx(400'200).margin(200));
  for (const unsigned words : {0U, 3U}) {
    const Run run =
        program.run(bare_with({"trng.enabled=true", fmt::format("trng.fail_after={}", words)}));
    CHECK(run.status == 2);
    CHECK(run.out == slow.out.substr(0, 4 * words));
  }
  const Run hasty =
      GuestProgram::assembly("li t0, 0x103000; lw a0, 4(t0)").run(bare_with({"trng.enabled=true"}));
  CHECK(hasty.status == 0);
  CHECK(hasty.counters("trng").at("empty_reads") == 1);
}

}  // namespace pqvp::test
