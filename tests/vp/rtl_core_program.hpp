#pragma once

#include <fmt/ranges.h>

#include <cstring>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

// For tests of the corners of the core's RTL that random programs seldom reach. The model is the
// reference: lockstep compares the effects, and what lockstep takes on trust from the RTL is
// printed by the program and compared by the test.
namespace pqvp::test::rtl_core {

using Options = std::vector<std::string>;
using Words = std::vector<std::uint32_t>;

inline const std::string kEveryExtension = "rv32imac_zba_zbb_zbc_zbs_zbkb";

// `print` sends a word to the UART. `short` assembles one compressed instruction. `handler` sets
// mtvec.
inline const std::string kMacros = R"(
    .macro print value
    li t6, 0x10000000
    .rept 4
    sb \value, 0(t6)
    srli \value, \value, 8
    .endr
    .endm
    .macro short instruction:vararg
    .option push
    .option rvc
    \instruction
    .option pop
    .endm
    .macro handler address
    la t6, \address
    csrw mtvec, t6
    .endm
    .equ MSIP, 0x02000000
    .equ MTIMECMP, 0x02004000
    .equ MTIME, 0x0200bff8
    .equ RAM, 0x80000000
    .equ RAM_END, 0x88000000
)";

class Program {
 public:
  explicit Program(const std::string& source, const std::string& isa = kEveryExtension)
      : program_(GuestProgram::assembly(kMacros + source + "\n.text\nli a0, 0",
                                        "rv32ima_zba_zbb_zbc_zbs_zbkb")),
        isa_(isa) {}

  // Returns what it printed.
  Words run(Options options = {}, std::uint64_t max_cycles = 20'000'000) const {
    options.insert(options.end(), {"--platform", "tyrca", "--set", "core.isa=" + isa_,
                                   "--max-cycles", std::to_string(max_cycles)});
    const Run run = program_.run(options);
    INFO(fmt::format("{}\n{}", fmt::join(options, " "), run.err));
    REQUIRE(run.status == 0);
    Words words(run.out.size() / 4);
    if (!words.empty()) std::memcpy(words.data(), run.out.data(), 4 * words.size());
    return words;
  }

  Words run_in_lockstep() const { return run({"--lockstep", "core"}); }
  Words run_with_stalls(int seed) const {
    return run({"--lockstep", "core", "--stalls", std::to_string(seed)});
  }

 private:
  GuestProgram program_;
  std::string isa_;
};

// One of each way through the pipeline. Each leaves a0 a valid address, or leaves it alone.
inline const std::vector<std::string> kInstructions = {
    "addi a0, a0, 0",
    "add a3, a1, a0",
    "mv a0, a1",
    "lui a3, 0x50",
    "short c.mv a3, a0",
    "max a0, a0, a1",
    "mul a3, a0, a1",
    "mulh a3, a0, a1",
    "rem a3, a1, a0",
    "lw a0, 0(a1)",
    "lw a3, 0(a0)",
    "lw zero, 0(a0)",
    "lw a3, 3(a0)",
    "sw a0, 0(a1)",
    "sh a1, 19(a0)",
    "lr.w a0, (a1)",
    "sc.w a3, a0, (a1)",
    "amoor.w a0, zero, (a1)",
    "amoand.w a3, a0, (a1)",
    "beq a0, a1, 1f; nop; 1:",
    "bne a1, a0, 1f; 1:",
    "j 1f; short c.nop; 1:",
    "jal a3, 1f; 1:",
    "csrr a3, mtval",
    "csrw mtval, a0",
    "csrrwi a3, mtval, 10",
    "csrrw a3, mepc, a0",
    "csrr a3, time",
    "fence",
    "fence.i",
    ".insn r 0x0b, 1, 0, a3, a0, a1",
    ".insn r 0x0b, 2, 0, a0, zero, a1",
    ".insn r 0x0b, 2, 1, zero, zero, zero",
};

inline const std::vector<std::string> kTrappingInstructions = {
    "ecall",
    "ebreak",
    "short c.ebreak",
    ".half 0",
    ".insn r 0x2b, 0, 0, a3, a0, a1",
    ".insn r 0x2b, 0, 0, a0, a3, a3",
    ".insn r4 0x43, 0, 0, a3, a3, a3, a0",
    "csrrw a3, 0x7c0, a0",
    "lw a0, 0(zero)",
    "lw a3, 3(zero)",
    "sw a0, 0(zero)",
    "amoadd.w a3, a0, (zero)",
    "addi a3, a0, 1; lr.w a3, (a3)",
    "addi a3, a0, 2; sc.w a3, a3, (a3)",
    "jr zero",
};

}  // namespace pqvp::test::rtl_core
