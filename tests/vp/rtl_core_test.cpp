#include <fmt/ranges.h>

#include <array>
#include <cstring>

#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/guest_program.hpp"

// Corners of the core's RTL that random programs seldom reach. The model is the reference: lockstep
// compares the effects, and what lockstep takes on trust from the RTL is printed and compared here.
namespace pqvp::test {
namespace {

using Options = std::vector<std::string>;
using Words = std::vector<std::uint32_t>;

const std::string kEveryExtension = "rv32imac_zba_zbb_zbc_zbs_zbkb";

// `print` sends a word to the UART. `short` assembles one compressed instruction. `handler` sets
// mtvec.
const std::string kMacros = R"(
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

constexpr std::size_t kEvents = 12;

// Runs with a0 and a1 pointing at a word that points at itself. The label 9 follows the body, and
// its address is in a2 and at 8(sp).
struct Case {
  std::string setup;
  std::string body;
};

// Prints how often each event happens in each body. Traps resume at the label 9.
std::string count_events(const std::vector<Case>& cases) {
  std::string source = "handler resume; j start\n";
  source += "resume: csrr t6, mscratch; csrw mepc, t6; csrw mie, zero; mret\nreport:\n";
  for (std::size_t i = 0; i < kEvents; ++i) {
    source += fmt::format("csrrw t0, mhpmcounter{}, zero; print t0\n", 3 + i);
  }
  source += "jr t5\nstart: li s0, -1; csrw mcountinhibit, s0\n";
  for (std::size_t i = 0; i < kEvents; ++i) {
    source += fmt::format("li t0, {}; csrw mhpmevent{}, t0\n", 1 << i, 3 + i);
  }
  for (const Case& one : cases) {
    source += fmt::format(R"(
      la a2, 9f; csrw mscratch, a2
      sw sp, 0(sp); sw a2, 8(sp); mv a0, sp; mv a1, sp
      {}
      csrw mcountinhibit, zero; nop; nop
      {}
    9:
      nop; nop; csrw mcountinhibit, s0
      jal t5, report
      .balignw 4, 1
    )",
                          one.setup, one.body);
  }
  return source;
}

void check_events(const std::vector<Case>& cases, Options options = {}) {
  const Program program(count_events(cases));
  const Words expected = program.run(options);
  options.insert(options.end(), {"--rtl", "core"});
  const Words actual = program.run(options);
  REQUIRE(expected.size() == kEvents * cases.size());
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto events_of = [i](const Words& words) {
      return Words(&words[kEvents * i], &words[kEvents * i] + kEvents);
    };
    INFO(cases[i].body);
    CHECK(events_of(actual) == events_of(expected));
  }
  program.run_with_stalls(1);
}

// One of each way through the pipeline. Each leaves a0 a valid address, or leaves it alone.
const std::vector<std::string> kInstructions = {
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

const std::vector<std::string> kTrappingInstructions = {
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

// Runs each encoding once, in otherwise empty memory, so that whatever it does ends in a trap. Its
// registers hold operands that are no addresses, or else addresses of data.
std::string run_each(const Words& encodings, bool with_addresses, Dice& dice) {
  std::string source = R"(
    .equ SLOT, 0x80800000
    .equ NEXT, 0x80200000
    handler next
    la t0, encodings; li t1, NEXT; sw t0, 0(t1)
  next:
    li t1, NEXT; lw t0, 0(t1); addi t2, t0, 8; sw t2, 0(t1)
    la t2, end; beq t0, t2, done
    lw t2, 0(t0); lw x31, 4(t0); li t1, SLOT; sw t2, 0(t1)
    csrw mepc, t1; csrw mie, zero; fence.i
  )";
  for (int i = 1; i < 32; ++i) source += fmt::format("lw x{}, {}(x31)\n", i, 4 * i);
  source += "mret\n.data\n.balign 4\nvalues:\n";
  constexpr std::uint32_t kValues = 1024;
  for (std::uint32_t i = 0; i < kValues + 32; ++i) {
    std::uint32_t value = dice.operand();
    if (value >> 28 == 8) value ^= 1U << 30;
    if (with_addresses) value = 0x80300000 + dice.below(64) * (dice.one_in(4) ? 1 : 4);
    source += fmt::format(".word {}\n", value);
  }
  source += "encodings:\n";
  for (const std::uint32_t encoding : encodings) {
    source += fmt::format(".word {}, values + {}\n", encoding, 4 * dice.below(kValues));
  }
  return source + "end:\n.text\ndone:\n";
}

constexpr std::uint32_t encode(std::uint32_t opcode, std::uint32_t funct3, std::uint32_t top12,
                               std::uint32_t rs1, std::uint32_t rd) {
  return top12 << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
}

constexpr std::uint32_t kOpImm = 0x13;
constexpr std::uint32_t kOp = 0x33;
constexpr std::uint32_t kSystem = 0x73;

// Every funct7 and funct3 of the two opcodes that hold the bit manipulation. Where a funct7 is in
// use, also every value of the rs2 field.
Words arithmetic_encodings(Dice& dice) {
  constexpr std::array kUsed = {0x00U, 0x01U, 0x04U, 0x05U, 0x10U,
                                0x14U, 0x20U, 0x24U, 0x30U, 0x34U};
  Words encodings;
  const auto add = [&](std::uint32_t funct7, std::uint32_t rs2) {
    for (std::uint32_t funct3 = 0; funct3 < 8; ++funct3) {
      for (const std::uint32_t opcode : {kOp, kOpImm}) {
        encodings.push_back(
            encode(opcode, funct3, funct7 << 5 | rs2, 1 + dice.below(31), 1 + dice.below(31)));
      }
    }
  };
  for (std::uint32_t funct7 = 0; funct7 < 128; ++funct7) add(funct7, dice.below(32));
  for (const std::uint32_t funct7 : kUsed) {
    for (std::uint32_t rs2 = 0; rs2 < 32; ++rs2) add(funct7, rs2);
  }
  return encodings;
}

}  // namespace

TEST_CASE("the RTL core counts the model's cycles and events for every pair of instructions",
          "[core]") {
  std::vector<Case> cases;
  for (const std::string& first : kInstructions) {
    for (const std::string& second : kInstructions)
      cases.push_back({"", fmt::format("{}; {}", first, second)});
    // The model charges no hazard to an instruction that traps, which a pipeline cannot foresee.
    for (const std::string& trap : kTrappingInstructions) {
      cases.push_back({"", fmt::format("{}; nop; {}", first, trap)});
      if (!first.starts_with("j ") && first.find("(a") == std::string::npos) {
        cases.push_back({"", fmt::format("{}; {}", first, trap)});
      }
    }
  }
  check_events(cases);
}

TEST_CASE("the RTL core counts the model's cycles and events before a jalr", "[core]") {
  std::vector<Case> cases;
  for (const char* jump : {"jr a2", "jalr a2, a2", "jalr a0, a2", "short c.jr a2"}) {
    for (const char* writer :
         {"nop", "addi a2, a2, 0", "lw a2, 8(sp)", "csrr a2, mscratch",
          "csrw mepc, a2; csrr a2, mepc", "lw a0, 0(sp)", ".insn r 0x0b, 2, 2, a2, zero, zero"}) {
      const std::string setup = ".insn r 0x0b, 2, 0, zero, zero, a2";
      cases.push_back({setup, fmt::format("{}; {}", writer, jump)});
      for (const std::string& between : kInstructions) {
        cases.push_back({setup, fmt::format("{}; {}; {}", writer, between, jump)});
      }
    }
  }
  // A jump that the instruction before it holds in ID has its target right behind it.
  for (const std::string& first : kInstructions) {
    for (const char* jumps :
         {"jal a3, 1f; j 9f; 1: jr a3", "jal a3, 1f; j 9f; short c.nop; 1: jalr a3, a3",
          "jalr a2, a2; short c.nop", "jalr a3, a2", "j 1f; 1: jr a2"}) {
      cases.push_back({"", fmt::format("{}; {}", first, jumps)});
    }
  }
  cases.push_back({"sw a2, 17(sp)", "lw a2, 17(sp); j 1f; 1: jr a2"});
  cases.push_back({"", "jal a3, 1f; j 9f; 1: jr a3"});
  cases.push_back({"", "lw a2, 8(sp); addi a2, a2, 0; jr a2"});
  cases.push_back({"", "lw a2, 8(sp); mv a3, a2; jr a2"});
  cases.push_back({"", "lw a2, 8(sp); lw a2, 8(sp); jr a2"});
  cases.push_back({"", "jalr zero, 1(a2)"});
  check_events(cases);
}

TEST_CASE("the RTL core takes the model's cycles to divide, to wait and to enter an interrupt",
          "[core]") {
  std::vector<Case> cases;
  for (int shift = 0; shift < 32; ++shift) {
    for (const std::uint32_t divisor : {1U << shift, ~0U << shift, ~(1U << shift), ~0U >> shift}) {
      cases.push_back({fmt::format("li a3, {}", divisor), "div a0, a0, a3; remu a1, a1, a3"});
    }
  }
  const std::string raise = "li t0, MSIP; li t1, 1; sw t1, 0(t0); li a3, 8;";
  cases.push_back({raise + "csrci mstatus, 8; csrw mie, a3", "wfi"});
  cases.push_back({raise + "csrw mie, a3", "csrsi mstatus, 8; j ."});
  cases.push_back({raise, "csrw mie, a3; j ."});
  cases.push_back({"", "csrw mepc, a2; mret; short c.nop"});
  check_events(cases);
}

TEST_CASE("a cache miss adds to the RTL core's other stalls and hides none", "[core]") {
  std::vector<Case> cases;
  std::uint32_t cold_line = 0x80400000;
  const auto add = [&](const std::string& body) {
    cases.push_back({fmt::format("li s1, {}", cold_line += 128), body});
  };
  for (const std::string miss :
       {"lw a3, 0(s1)", "sw a0, 0(s1)", "lw a3, 62(s1)", "amoadd.w a3, a0, (s1)"}) {
    for (const std::string& instruction : kInstructions) {
      add(fmt::format("{}; {}", miss, instruction));
      add(fmt::format("{}; {}", instruction, miss));
    }
    add("lw a2, 8(sp); " + miss + "; jr a2");
    add(miss + "; jalr a2, a2");
    add(miss + "; jalr a2, a2; short c.nop");
    add(miss + "; mulh a4, a0, a1; jr a2");
    add(miss + "; jal a4, 1f; j 9f; 1: jr a4");
  }
  check_events(cases, {"--set", "cache.enabled=true"});
}

TEST_CASE("a host call takes the model's cycles on the RTL core, and returns its result",
          "[core]") {
  constexpr int kIsError = 8;
  const std::string setup = fmt::format("li t0, -1; sw t0, 0(sp); li a0, {}", kIsError);
  const std::string call = "slli x0, x0, 31; ebreak; srai x0, x0, 7; beqz a0, 9f; nop";
  check_events({{setup, call}, {setup, "short c.nop; " + call}});
}

TEST_CASE("every counter of the RTL core reads, writes, carries and stops like the model's",
          "[core]") {
  std::string source = "csrr t0, mcycle; print t0; csrr t0, minstret; print t0\n";
  for (std::uint32_t i = 0; i < 32; ++i) {
    if (i == 1) continue;
    if (i >= 3) {
      source += fmt::format("li t0, {0}; csrw {1}, t0; csrr t0, {1}; print t0\n",
                            0xfffff003 | i << 5, 0x320 + i);
    }
    source +=
        fmt::format(R"(
      li t0, {index} + 7; csrw {high}, t0
      li t0, -3; csrw {low}, t0
      csrr a1, {low}; lw a4, 0(sp); sw a4, 0(sp); csrr a2, {user_low}; csrr a3, {user_high}
      print a1; print a2; print a3
      li t0, 1 << {index}; csrs mcountinhibit, t0
      csrrsi a1, {low}, 16; csrrci a2, {high}, 1; csrr a3, {low}; csrr a4, {high}
      csrrc a5, mcountinhibit, t0; nop; csrr a6, {low}
      print a1; print a2; print a3; print a4; print a5; print a6
      li t0, -2; csrw {low}, t0; csrwi {high}, 3; csrrw a1, {low}, t0
      lw a2, 0(sp); csrr a2, {low}; j 1f; short c.nop
    1:
      csrrs a3, {high}, t0; short c.nop; csrr a4, {low}; csrr a5, {high}
      print a1; print a2; print a3; print a4; print a5
    )",
                    fmt::arg("index", i), fmt::arg("low", 0xb00 + i), fmt::arg("high", 0xb80 + i),
                    fmt::arg("user_low", 0xc00 + i), fmt::arg("user_high", 0xc80 + i));
  }
  source += "li t0, -1; csrw mcountinhibit, t0; csrr t0, mcountinhibit; print t0\n";
  const Program program(source);
  CHECK(program.run({"--rtl", "core"}) == program.run());
}

TEST_CASE("the RTL core reads both halves of the time, and its sleep is no stall", "[core]") {
  const Words printed = Program(R"(
    li t0, 1 << 11; csrw mhpmevent3, t0
    li t0, MTIMECMP; sw zero, 0(t0); li t1, 5; sw t1, 4(t0)
    li t0, 0x80; csrw mie, t0
    wfi
    csrr a1, time; csrr a2, timeh; csrr a3, mcycleh; csrr a4, mhpmcounter3; csrr a5, mip
    print a1; print a2; print a3; print a4; print a5
  )")
                            .run({"--rtl", "core"}, 51ULL << 32);
  CHECK(printed == Words{0, 5, 50, 14, 0x80});
}

TEST_CASE("the RTL core runs every compressed encoding like the model", "[core]") {
  Words accesses;
  Words others;
  for (std::uint32_t encoding = 0; encoding < 0x10000; ++encoding) {
    const bool loops = (encoding & 0x7fff) == 0x2001 || (encoding & 0xdc7f) == 0xc001;
    if ((encoding & 3) == 3 || loops) continue;
    ((encoding & 0x6001) == 0x4000 ? accesses : others).push_back(encoding);
  }
  Dice dice(1);
  Program(run_each(accesses, true, dice)).run_in_lockstep();
  Program(run_each(others, false, dice)).run_in_lockstep();
}

TEST_CASE("each extension of the RTL core has its own switch", "[core]") {
  const std::string isa = GENERATE("rv32imac", "rv32imac_zba", "rv32imac_zbb", "rv32imac_zbc",
                                   "rv32imac_zbs", "rv32imac_zbkb");
  CAPTURE(isa);
  Dice dice(2);
  Program(run_each(arithmetic_encodings(dice), false, dice), isa).run_in_lockstep();
}

TEST_CASE("the RTL core computes like the model on awkward operands", "[core]") {
  std::string body;
  for (const char* name :
       {"mul",   "mulh",   "mulhsu", "mulhu",  "div",  "divu", "rem",  "remu", "slt",  "sltu",
        "sra",   "sh1add", "sh2add", "sh3add", "rol",  "ror",  "min",  "minu", "max",  "maxu",
        "clmul", "clmulh", "clmulr", "bclr",   "bext", "binv", "bset", "pack", "packh"}) {
    body += fmt::format("{} a3, a1, a2\n", name);
  }
  for (const char* name :
       {"clz", "ctz", "cpop", "sext.b", "sext.h", "orc.b", "rev8", "brev8", "zip", "unzip"}) {
    body += fmt::format("{} a3, a2\n", name);
  }
  for (const char* name : {"swap", "add", "xor", "or", "and", "min", "max", "minu", "maxu"}) {
    body += fmt::format("sw a1, 0(sp); amo{}.w a3, a2, (sp)\n", name);
  }
  for (const char* name : {"beq", "bne", "blt", "bge", "bltu", "bgeu"}) {
    body += fmt::format("{} a1, a2, 2f; nop; 2:\n", name);
  }
  Dice dice(3);
  Words operands = {0, 0, 0x80000000, ~0U, 0x80000000, 0x80000000, 0x80000000, 0, ~0U, ~0U};
  for (int bit = 0; bit < 32; ++bit) {
    operands.insert(operands.end(), {dice.word(), 1U << bit, 0x80000000, ~(1U << bit)});
  }
  while (operands.size() < 1000) operands.push_back(dice.operand());
  Program(fmt::format(R"(
    la s0, operands; la s1, end
  1:
    lw a1, 0(s0); lw a2, 4(s0); addi s0, s0, 8
    {}
    bne s0, s1, 1b
    .data
  operands: .word {}
  end:
  )",
                      body, fmt::join(operands, ", ")))
      .run_in_lockstep();
}

TEST_CASE("the RTL core knows the model's encodings under every other opcode", "[core]") {
  Dice dice(4);
  Words encodings;
  for (std::uint32_t opcode = 3; opcode < 128; opcode += 4) {
    // Jumps could land on data, and the CSRs have a test of their own.
    const bool jumps = opcode == 0x67 || opcode == 0x6f;
    for (std::uint32_t funct3 = jumps ? 1 : 0; funct3 < 8; ++funct3) {
      if (opcode == kSystem && funct3 % 4 != 0) continue;
      for (std::uint32_t funct5 = 0; funct5 < 32; ++funct5) {
        const std::uint32_t rs2 = dice.one_in(2) ? 0 : dice.below(32);
        const std::uint32_t top12 = funct5 << 7 | dice.below(4) << 5 | rs2;
        encodings.push_back(encode(opcode, funct3, top12, dice.below(32), 8 + dice.below(24)));
      }
    }
  }
  // One bit away from ecall, ebreak, mret and wfi.
  for (const std::uint32_t system : {0x00000073U, 0x00100073U, 0x30200073U, 0x10500073U}) {
    for (int bit = 7; bit < 32; ++bit) encodings.push_back(system ^ 1U << bit);
  }
  const Program program(run_each(encodings, true, dice));
  program.run_in_lockstep();
  program.run_with_stalls(2);
}

TEST_CASE("the RTL core has the model's CSRs, and the same bits in each", "[core]") {
  Dice dice(5);
  Words encodings;
  constexpr std::uint32_t kMtvec = 0x305;
  for (std::uint32_t csr = 0; csr < 0x1000; ++csr) {
    encodings.push_back(encode(kSystem, dice.pick({2U, 3U, 6U, 7U}), csr, 0, 1 + dice.below(31)));
    if (csr == kMtvec) continue;
    const std::uint32_t funct3 = dice.pick({1U, 2U, 3U, 5U, 6U, 7U});
    encodings.push_back(encode(kSystem, funct3, csr, 1 + dice.below(31), dice.below(32)));
  }
  std::string source;
  for (const char* csr : {"mstatus", "misa", "mie", "mtvec", "mstatush", "mscratch", "mepc",
                          "mcause", "mtval", "mip"}) {
    for (const std::uint32_t value : {~0U, ~2U, 0x55555555U, 0xaaaaaaaaU, 0xaaaaaaa8U}) {
      source += fmt::format(R"(
        li t0, {1}; csrrw a1, {0}, t0; csrrci a1, {0}, 9; csrrs a1, {0}, t0; csrrc a1, {0}, t0
        csrrsi a1, {0}, 25; csrrwi a1, {0}, 0
      )",
                            csr, value);
    }
  }
  Program(source + run_each(encodings, false, dice)).run_in_lockstep();
}

TEST_CASE("the RTL core faults on either half of an access or of a fetch", "[core]") {
  std::string source = R"(
    handler resume; j 1f
  resume:
    csrr a1, mcause; csrr a2, mtval; csrr a3, mepc; csrr a4, mstatus; jr s1
    .macro try instruction:vararg
    la s1, 2f; \instruction; sw s1, 0(sp); 2:
    .endm
  1:
  )";
  for (const char* edge : {"RAM", "RAM_END"}) {
    for (int offset = -4; offset <= 0; ++offset) {
      for (const char* access : {"lw", "lh", "lbu", "sw", "sh", "sb"}) {
        source += fmt::format("li s0, {}; try {} s0, {}(s0); lw a0, 0(sp)\n", edge, access, offset);
      }
    }
  }
  // The last word holds c.nop and half of a longer instruction, two c.nop, or a nop.
  for (const std::uint32_t last_word : {0x00130001U, 0x00010001U, 0x00000013U}) {
    for (const int offset : {-4, -2, 0, 2}) {
      source +=
          fmt::format("li s0, RAM_END; li t0, {}; sw t0, -4(s0); fence.i; try jalr zero, {}(s0)\n",
                      last_word, offset);
    }
  }
  const Program program(source);
  program.run_in_lockstep();
  for (int seed = 1; seed <= 4; ++seed) program.run_with_stalls(seed);
}

TEST_CASE("the RTL core keeps a reservation until a store-conditional, a trap or an mret",
          "[core]") {
  const Program program(R"(
    handler 1f; j 2f
  1:
    jr s1
    .macro try between:vararg
    la s1, 3f; csrw mepc, s1
    lr.w a1, (sp); \between
  3:
    sc.w a1, a1, (sp); print a1
    .endm
  2:
    addi s0, sp, 4; li t0, MSIP; li t1, 1; sw t1, 0(t0); csrwi mie, 8
    try
    try lw a2, 0(s0)
    try lr.w a2, (s0)
    try sc.w a2, a2, (s0)
    try sc.w a2, a2, (sp)
    try ecall
    try csrsi mstatus, 8
    csrw mie, zero
    try mret
  )");
  const Words failed = {0, 0, 1, 1, 1, 1, 1, 1};
  CHECK(program.run_in_lockstep() == failed);
  CHECK(program.run_with_stalls(1) == failed);
}

TEST_CASE("an interrupt may arrive in any cycle of any instruction on the RTL core", "[core]") {
  const int vectored = GENERATE(0, 1);
  std::string body;
  for (const std::string& instruction : kInstructions) body += instruction + "\n";
  for (const std::string& instruction : kTrappingInstructions) {
    body += "la s1, 9f; " + instruction + "; 9:\n";
  }
  body += "la s1, 9f; li a3, RAM_END; lw a3, -2(a3); 9:\n";
  // The timer ticks every ten cycles, and a run of nops moves the body against it.
  constexpr std::uint32_t kTicks = 70;
  constexpr std::uint32_t kNops = 10;
  const Program program(fmt::format(R"(
    handler vectors + {vectored}; j start
  vectors:
    j either
    .fill 6, 4, 0
    j timer
  either:
    csrr s7, mcause; bltz s7, timer
    csrw mepc, s1; mret
  timer:
    csrr s7, mepc; csrr s7, mtval; csrr s7, mstatus
    sw s0, 4(s2); addi s6, s6, 1; mret
  start:
    li s0, -1; li s2, MTIMECMP; li s3, MTIME; li s8, 0x80
    sw s0, 4(s2); csrw mie, s8; csrsi mstatus, 8
    sw sp, 0(sp); mv a0, sp; mv a1, sp
    li s4, {ticks}
  next_tick:
    li s5, 4 * {nops}
  next_nop:
    lw t0, 0(s3); add t0, t0, s4; sw t0, 0(s2); sw zero, 4(s2)
    la t0, 8f; sub t0, t0, s5; jr t0
    .fill {nops}, 4, 0x13
  8:
    {body}
    csrc mie, s8; nop; csrs mie, s8
    csrci mstatus, 8; lw t0, 4(s2); bnez t0, 7f; wfi
  7:
    csrsi mstatus, 8
    addi s5, s5, -4; bnez s5, next_nop
    addi s4, s4, -1; bnez s4, next_tick
    print s6
  )",
                                    fmt::arg("vectored", vectored), fmt::arg("ticks", kTicks),
                                    fmt::arg("nops", kNops), fmt::arg("body", body)));
  CHECK(program.run_in_lockstep() == Words{kTicks * kNops});
  CHECK(program.run_with_stalls(1) == Words{kTicks * kNops});
}

TEST_CASE("the RTL core takes interrupts in order of urgency, each at its vector", "[core]") {
  const Program program(R"(
    handler vectors + 1; j start
  vectors:
    .rept 12
    jal a1, 1f
    .endr
  1:
    la a2, vectors + 4; sub a1, a1, a2; csrr a2, mcause; csrr a3, mip
    bset t0, zero, a2; csrc mie, t0
    print a1; print a2; print a3
    mret
  start:
    li t0, MTIMECMP; sw zero, 0(t0); sw zero, 4(t0)
    li t0, MSIP; li t1, 1; sw t1, 0(t0)
    # The UART interrupts when it can send.
    li t0, 0x0c000028; sw t1, 0(t0)
    li t0, 0x0c002000; li t1, 0x400; sw t1, 0(t0)
    li t0, 0x10000000; li t1, 2; sb t1, 1(t0)
    li t0, 0x888; csrw mie, t0; csrsi mstatus, 8
  )");
  const Words expected = {44, 0x8000000b, 0x888, 12, 0x80000003, 0x888, 28, 0x80000007, 0x888};
  CHECK(program.run_in_lockstep() == expected);
}

}  // namespace pqvp::test
