#include "tests/vp/rtl_core_program.hpp"

// The RTL core's cycles, events and counters.
namespace pqvp::test::rtl_core {
namespace {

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
  // If a jump is held in ID by the instruction before it, its target follows without a bubble.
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

}  // namespace pqvp::test::rtl_core
