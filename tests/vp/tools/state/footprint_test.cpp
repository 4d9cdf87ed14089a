// Watchpoints on what the cache's and the C-SRAM's instructions read and write.
#include "tests/vp/tools/state/printed.hpp"

namespace pqvp::test {
namespace {

// A watchpoint on one byte, and the values of s2 at which it must stop.
struct Watch {
  std::string command;
  std::uint32_t address;
  Texts stops;
};

// gdb can report only one watchpoint for an instruction, so each has a run of its own.
void check_watches(const GuestProgram& program, const Options& options,
                   const std::vector<Watch>& watches) {
  const Run plain = program.run(options);
  REQUIRE(plain.status == 0);
  for (const auto& [command, address, stops] : watches) {
    Texts commands = {command + " *(char*)" + std::to_string(address), "continue"};
    for (std::size_t i = 0; i < stops.size(); ++i) {
      commands.insert(commands.end(), {"print $s2", "continue"});
    }
    INFO(commands.front());
    const Session session = debug(program.elf(), commands, options);
    CHECK(printed(session) == stops);
    CHECK(occurrences(session, "exited normally") == 1);
    CHECK(session.run.results() == plain.results());
  }
}

// A row has 8 lines of 64 bytes, so the planes of an array of one line are 0x200 apart. The
// instructions that matter come after the loop has been translated.
GuestProgram computing_in_the_cache() {
  return GuestProgram::assembly(R"(
    li s3, 0x80300000; li s4, 0x80310000; li s5, 0x80320000; li s6, 200
    li t0, 3; li t1, 1; .insn r4 0x47, 0, 0, x0, t0, t1, x0    # ba.config
  loop:
    li s2, 1; .insn r4 0x43, 4, 0, x1, s3, s4, s5     # cxor of two lines
    li s2, 2; .insn r4 0x47, 1, 0, x0, s3, s4, s5     # ba.add of one line
    li s2, 3; .insn r4 0x43, 6, 0, x0, x0, x0, s4     # cset
    li s2, 4; li t0, 1; .insn r4 0x43, 1, 0, t0, s4, s5, t0    # ccmp of one line
    li s2, 5; .insn r4 0x47, 4, 0, x0, s3, x0, s5     # to planes, from eight lines of bytes
    addi s6, s6, -1; seqz t0, s6; slli t0, t0, 20; sub s3, s3, t0; sub s4, s4, t0; sub s5, s5, t0
    bgez s6, loop
    li a0, 0)");
}

GuestProgram computing_in_the_csram() {
  return GuestProgram::assembly(R"(
    .macro op code, d, a, b
      li t0, 0x44000000 + (\code << 18) + (\d << 2); li t1, \a + (\b << 16)
      add t0, t0, s3; add t1, t1, s4; sw t1, 0(t0)
    .endm
    li t0, 0x40000054; li t1, 4; sw t1, 0(t0)    # "Equal" in lane 1 of line 5
    li s3, 100 << 2; li s4, 100 + (100 << 16); li s6, 200
  loop:
    li s2, 1; op 0xea, 3, 1, 2    # xor
    li s2, 2; op 0xc0, 4, 2, 1    # copy, which has no second source
    li s2, 3; op 0x90, 7, 1, 2    # broadcast, which has none at all
    li s2, 4; op 0xbc, 3, 4, 4    # multiply-accumulate
    li s2, 5; op 0x98, 6, 4, 5    # copy if equal
    li t0, 0x40000100; lw t0, 0(t0)
    addi s6, s6, -1; snez t0, s6; mul s3, s3, t0; mul s4, s4, t0
    bgez s6, loop
    li a0, 0)");
}

const std::vector<Watch> kInTheCache = {
    {"rwatch", 0x8020007f, {"1", "5"}}, {"awatch", 0x80210000, {"1", "2", "3", "4"}},
    {"rwatch", 0x80200080, {"5"}},      {"rwatch", 0x8020043f, {"2"}},
    {"awatch", 0x80200440, {}},         {"awatch", 0x80200600, {}},
    {"rwatch", 0x80220000, {"4"}},      {"awatch", 0x80220400, {"2", "5"}}};

const std::vector<Watch> kInTheCsram = {
    {"rwatch", 0x4000002f, {"1", "2"}}, {"awatch", 0x40000030, {"1", "4"}},
    {"rwatch", 0x40000010, {"1"}},      {"rwatch", 0x40000030, {"4"}},
    {"awatch", 0x40000064, {"5"}},      {"awatch", 0x40000068, {}},
    {"watch", 0x40000070, {"3"}}};

}  // namespace

TEST_CASE("watchpoints see just the bytes that the cache's instructions touch") {
  check_watches(computing_in_the_cache(), {}, kInTheCache);
  check_watches(computing_in_the_cache(), {"--rtl", "cache"}, {kInTheCache[3]});
}

TEST_CASE("watchpoints see just the bytes that the C-SRAM's instructions touch") {
  check_watches(computing_in_the_csram(), {}, kInTheCsram);
  check_watches(computing_in_the_csram(), {"--rtl", "csram"}, {kInTheCsram[1], kInTheCsram[5]});
}

TEST_CASE("watchpoints see the same bytes in RTL, in lockstep and on the interpreter", "[full]") {
  for (const Options& options :
       {Options{"--rtl", "cache,csram"}, Options{"--lockstep", "cache,csram"},
        Options{"--engine", "interpret"}}) {
    check_watches(computing_in_the_cache(), options, kInTheCache);
    check_watches(computing_in_the_csram(), options, kInTheCsram);
  }
}

}  // namespace pqvp::test
