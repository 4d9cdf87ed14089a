#include <fmt/format.h>

#include "models/common/types.hpp"
#include "models/verification/dice.hpp"
#include "tests/vp/each_implementation.hpp"

// The C-SRAM as firmware meets it, in each implementation.
namespace pqvp::test {
namespace {

const Options kPlatform = {"--platform", "csram"};

// s0 points to line 0, and s1 to s4 make instructions with line 0 as their destination.
constexpr std::string_view kCsramSetup = R"(
  li s0, 0x40000000
  li s1, 0x44000000 | 0x50 << 18   # Broadcast
  li s2, 0x44000000 | 0x78 << 18   # Add
  li s3, 0x44000000 | 0x7c << 18   # Multiply-accumulate
  li s4, 0x44000000 | 0xe2 << 18   # NOT
)";

GuestProgram with_setup(const std::string& source) {
  return GuestProgram::assembly(std::string(kCsramSetup) + source);
}

// A loop, hot enough to be translated, in which the core's own hazards shift the C-SRAM's.
GuestProgram random_loop(u32 seed) {
  Dice dice(seed);
  std::string source = "la s5, name; li s6, 50; li a0, 0x9e3779b9\n1:\n";
  for (int step = 0; step < 60; ++step) {
    if (step == 20) source += "slti x0, s5, 1\n";
    if (step == 40) source += "slti x0, x0, 2\n";
    const u32 offset = dice.below(60);
    switch (dice.below(7)) {
      case 0: source += fmt::format("sw a0, {}(s1)\n", 4 * dice.below(4)); break;
      case 1:
        source += fmt::format("{} a0, {}(s0)\n", dice.pick({"sb", "sh", "sw"}), offset);
        break;
      case 2:
        source += fmt::format("{} t1, {}(s0); sw t1, {}(s0); add a0, a0, t1\n",
                              dice.pick({"lb", "lhu", "lw"}), offset, 4 * dice.below(16));
        break;
      case 3: source += "amoadd.w t1, a0, (s0); slli t1, t1, 3; xor a0, a0, t1\n"; break;
      default:
        source += fmt::format("li t0, {} << 16 | {}; sw t0, {}(s{})\n", dice.below(4),
                              dice.below(4), 4 * dice.below(4), 2 + dice.below(3));
    }
  }
  return with_setup(source + R"(
    addi s6, s6, -1; bnez s6, 1b
    li t0, 0x10000000
    .rept 4; sb a0, 0(t0); srli a0, a0, 8; .endr
    .data
  name: .asciz "middle"
  )");
}

}  // namespace

TEST_CASE("a load sees the C-SRAM instructions before it, and waits for them") {
  const Run run = run_in_each_implementation("csram", with_setup(R"(
    li t0, 6; li t1, 7; li t2, 2 << 16 | 1
    sw t0, 4(s1)     # Granted in cycle 0, and written in 6.
    sw t1, 8(s1)     # Granted in 1, and written in 7.
    sw t2, 0(s3)     # Granted in 2. It reads line 2 in 8, so it writes in 11.
    lhu a0, 14(s0)   # Requested in 3, and granted in 12.
  )"),
                                             kPlatform);
  CHECK(run.status == 42);
  CHECK(run.counters("csram").at("access_wait_cycles") == 9);
  CHECK(run.counters("csram").at("multiply_accumulates") == 1);
  CHECK(run.counters("core").at("wait_cycles") == 9);
}

TEST_CASE("random C-SRAM loops take the same cycles on either core, and survive switches") {
  for (u32 seed = 0; seed < 4; ++seed) {
    CAPTURE(seed);
    const GuestProgram program = random_loop(seed);
    run_in_each_implementation("csram", program, {"--set", "core.timing=single-cycle"});
    const Run model = run_in_each_implementation("csram", program, kPlatform);
    CHECK(model.counters("csram").at("instruction_wait_cycles") > 0);

    const Run rtl = program.run({"--platform", "csram", "--lockstep", "all"});
    CHECK(rtl.out == model.out);
    CHECK(rtl.counters("csram") == model.counters("csram"));
    for (const Options& options : {Options{"--lockstep", "csram", "--rtl-from", "middle"},
                                   Options{"--rtl", "core,csram", "--rtl-from", "middle"},
                                   Options{"--lockstep", "csram", "--stalls", "3"}}) {
      const Run run = program.run(options);
      CHECK(run.status == 0);
      CHECK(run.out == model.out);
    }
  }
}

TEST_CASE("a bus error of the C-SRAM names its cause") {
  const auto message = [](const std::string& source) {
    // Late in a loop, so that translated code meets it.
    const GuestProgram program = with_setup(R"(
      li t0, 0; mv t1, s2; li t2, 100
    1: sw t0, 0(t1); addi t2, t2, -1; bnez t2, 1b
    )" + source + "; j 1b");
    const Run run = run_in_each_implementation("csram", program, kPlatform);
    CHECK(run.status == 123);
    CHECK(run.counters("csram").at("errors") == 1);
    CHECK(program.run({"--rtl", "csram"}).stats.at("message") == run.stats.at("message"));
    return run.err;
  };
  CHECK_THAT(message("li t1, 0x44040000"), contains("csram") && contains("unknown opcode 0x01"));
  CHECK_THAT(message("li t1, 0x45e10000"), contains("destination is line 16384"));
  CHECK_THAT(message("li t0, 20000"), contains("first source is line 20000") && contains("16383"));
  CHECK_THAT(message("li t0, -1 << 16"), contains("second source is line 65535"));
  CHECK_THAT(message("li t1, 0x40040000"), contains("csram.size = 256 KiB"));
  CHECK_THAT(message("lw t0, 0(s1)"), contains("load access fault") && contains("32-bit stores"));
  CHECK_THAT(message("sw t0, 2(s1)"), contains("aligned"));
}

TEST_CASE("a platform without the C-SRAM says so, and code cannot run from one") {
  CHECK_THAT(with_setup("sw zero, 0(s1)").run({"--platform", "bare"}).err,
             contains("address of csram") && contains("has no csram"));
  CHECK_THAT(with_setup("li t0, 0x13; sw t0, 0(s0); jr s0").run().err,
             contains("Code cannot run from csram"));
}

TEST_CASE("segments load into the C-SRAM, and host calls see its results") {
  const GuestProgram program =
      GuestProgram::assembly(std::string(kCsramSetup) + R"(
    li t0, 1 << 16; li a0, 4; mv a1, s0
    sw t0, 0(s2)
    slli x0, x0, 31; ebreak; srai x0, x0, 7   # Prints the string at a1.
    li a0, 0
    .section .lines, "aw"
    .asciz "HAL"; .balign 16
    .byte 1, 1, 1; .space 2000
  )",
                             "rv32ima", {"-Wl,--section-start=.lines=0x40000000"});
  CHECK(run_in_each_implementation("csram", program).out == "IBM");

  const Run without = program.run({"--platform", "bare"});
  CHECK(without.status == 125);
  CHECK_THAT(without.err, contains("has no csram"));
  CHECK_THAT(program.run({"--set", "csram.size=1KiB"}).err, contains("0x40000000-0x400003ff"));
}

}  // namespace pqvp::test
