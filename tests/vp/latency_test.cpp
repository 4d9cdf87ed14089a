// The latencies that are our assumptions, as settings. Each figure is worked out from the manual.

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

constexpr int kRepeats = 100;  // Enough for the code to be translated.

// On every way to run the core, the setting must add `expected` cycles to each round of `body`, and
// `once` to the whole run. The block's counter must rise by as much.
void check_added_cycles(const std::string& setup, const std::string& body,
                        const std::string& setting, int expected, const std::string& block,
                        const char* counter, int once = 0) {
  const auto program =
      GuestProgram::assembly(setup + "\nli s11, " + std::to_string(kRepeats) + "\n9:\n" + body +
                                 "\naddi s11, s11, -1; bnez s11, 9b",
                             "rv32ima_zve32x");
  for (const char* core : {"--engine=translate", "--engine=interpret", "--rtl=core"}) {
    const Run before = program.run({core});
    const Run after = program.run({core, "--set", setting});
    INFO(setting << " " << core << " " << body << after.err);
    REQUIRE(after.status == 0);
    const int added = expected * kRepeats + once;
    CHECK(after.stats["cycles"].get<int>() - before.stats["cycles"].get<int>() == added);
    CHECK(after.counters(block)[counter].get<int>() - before.counters(block)[counter].get<int>() ==
          added);
  }
}

const std::string kVectorsOn = "li t0, 0x200; csrs mstatus, t0\n";

}  // namespace

TEST_CASE("cache.hit_cycles is paid for each word that hits") {
  const auto check = [](const std::string& body, int words, int misses = 0) {
    check_added_cycles(kVectorsOn + "vsetivli zero, 8, e32, m2, ta, ma; lw t0, 0(sp)", body,
                       "cache.hit_cycles=3", 3 * words, "cache", "cache_cycles", -3 * misses);
  };
  check("lw t0, 0(sp); sb t0, 5(sp); lh t0, 6(sp)", 3);
  check("lw t0, 2(sp)", 2);
  check("addi t1, sp, 48; vle32.v v0, (t1)", 8, 1);  // It runs on into a second line.
  check("sw t0, 62(sp)", 2, 1);
  // These two evict each other, so nothing hits.
  check("li t1, 0x80180000; lw t0, 0(t1); lw t0, 0(sp)", 0);
}

TEST_CASE("cache.step_cycles is paid for each step and each visit") {
  const auto check = [](const std::string& setup, const std::string& body, int steps) {
    check_added_cycles(setup, body, "cache.step_cycles=5", (5 - 2) * steps, "cache",
                       "cache_cycles");
  };
  // ccpy of 16 lines is two chunks in place. Of two lines off their bit lines, it is four visits.
  check("addi t0, sp, 1024", ".insn r4 0x43, 0, 0, x15, sp, x0, t0", 2);
  check("addi t0, sp, 192", ".insn r4 0x43, 0, 0, x1, sp, x0, t0", 4);
  check("", ".insn r4 0x43, 7, 0, t0, x0, x0, x0", 0);  // cinfo
}

TEST_CASE("offload_cycles is paid for each instruction of that coprocessor") {
  const std::string body =
      ".insn r 0x0b, 0, 0, t0, t1, t2; .insn r 0x0b, 2, 1, x0, x0, x0\n"  // ring.low, permute
      ".insn r4 0x43, 7, 0, t0, x0, x0, x0\n"                             // cinfo
      "vsetivli zero, 4, e32, m1, ta, ma; vadd.vv v1, v1, v1; vse32.v v1, (sp)";
  check_added_cycles(kVectorsOn, body, "tyrca.offload_cycles=4", 2 * 4, "tyrca", "busy_cycles");
  check_added_cycles(kVectorsOn, body, "cache.offload_cycles=4", 4, "cache", "cache_cycles");
  check_added_cycles(kVectorsOn, body, "vector.offload_cycles=4", 3 * 4, "vector", "busy_cycles");
}

TEST_CASE("csram.stages moves the write-back, and so delays only what depends on it") {
  const int stages = GENERATE(5, 9, 32);
  const std::string setting = "csram.stages=" + std::to_string(stages);
  // Each store is a NOT into line 1, from line 0 or from line 1 itself.
  const std::string setup = "li t0, 0x44000000 + (0xe2 << 18) + 4; li t1, 1; li t2, 0x40000000";
  check_added_cycles(setup, "sw zero, 0(t0); lw t3, 16(t2)", setting, stages - 6, "core",
                     "wait_cycles");
  check_added_cycles(setup, "sw zero, 0(t0); sw t1, 0(t0); lw t3, 16(t2)", setting,
                     2 * (stages - 6), "core", "wait_cycles");
  check_added_cycles(setup, ".rept 40; sw zero, 0(t0); .endr; lw t3, 16(t2)", setting, stages - 6,
                     "core", "wait_cycles");
}

TEST_CASE("RTL refuses a latency that it does not have") {
  const auto program = GuestProgram::assembly("");
  for (const std::string key : {"cache.hit_cycles", "cache.step_cycles", "cache.offload_cycles",
                                "csram.stages", "tyrca.offload_cycles", "vector.offload_cycles"}) {
    for (const char* option : {"--rtl", "--lockstep"}) {
      const Run run = program.run({"--set", key + "=7", option, key.substr(0, key.find('.'))});
      CHECK(run.status == 125);
      CHECK_THAT(run.err, contains(key + " = 7 exists only in the model"));
    }
  }
}

}  // namespace pqvp::test
