// Each rule of the CV-X-IF checker on a trace that breaks it.
#include "rtl-cosim/buses/cvxif/checker.hpp"

#include <fmt/format.h>

#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

constexpr u8 kRd = 10;
constexpr u32 kInstruction = kRd << 7 | 0x0b;

// Both sides' pins in one cycle.
struct Cycle {
  cvxif::CpuPins cpu{.result_ready = true};
  cvxif::CoprocessorPins coprocessor;

  Cycle& offer(u8 id) {
    cpu.offer({.id = id}, kInstruction, {1, 2, 3});
    return *this;
  }
  Cycle& reject(u8 id) {
    coprocessor.issue_ready = coprocessor.register_ready = true;
    return offer(id);
  }
  Cycle& accept(u8 id) {
    coprocessor.accept = coprocessor.writeback = true;
    coprocessor.register_read = 0b011;
    return reject(id);
  }
  Cycle& commit(u8 id) {
    cpu.commit({.id = id});
    return *this;
  }
  Cycle& kill(u8 id) {
    cpu.kill({.id = id});
    return *this;
  }
  Cycle& answer(u8 id) {
    coprocessor.result_valid = true;
    coprocessor.result = {.tag = {.id = id}, .data = 7, .rd = kRd, .we = true};
    return *this;
  }
  Cycle& stall() {
    cpu.result_ready = false;
    return *this;
  }
};

void play(const std::vector<Cycle>& trace) {
  cvxif::Checker checker("block");
  for (const Cycle& cycle : trace) checker.check_cycle(cycle.cpu, cycle.coprocessor);
  checker.check_drained();
}

auto broke(std::string_view side, std::string_view rule, const std::string& detail) {
  return contains(
      fmt::format("block: the {} broke the CV-X-IF rule \"{}\": {}", side, rule, detail));
}
auto core_broke(std::string_view rule, const std::string& detail = "") {
  return broke("core", rule, detail);
}
auto coprocessor_broke(std::string_view rule, const std::string& detail = "") {
  return broke("coprocessor", rule, detail);
}

TEST_CASE("The CV-X-IF checker passes unusual but legal traces") {
  // Results out of order, after a batch commit across the wrap.
  CHECK_NOTHROW(play(
      {Cycle().accept(15), Cycle().accept(1), Cycle().commit(1).answer(1), Cycle().answer(15)}));
  // A commit repeated while the offer waits, and a kill that comes too late.
  CHECK_NOTHROW(play({Cycle().offer(0).commit(0), Cycle().accept(0).commit(0), Cycle().kill(0),
                      Cycle().answer(0)}));
  // Verdicts for ids that were never offered.
  CHECK_NOTHROW(play(
      {Cycle().kill(9), Cycle().accept(4), Cycle().kill(6), Cycle().commit(6), Cycle().answer(4)}));
  CHECK_NOTHROW(play({Cycle().accept(4), Cycle().kill(2)}));
  // A commit of a rejected instruction far ahead.
  CHECK_NOTHROW(play({Cycle().accept(0), Cycle().reject(12).commit(12), Cycle().answer(0)}));
}

TEST_CASE("The CV-X-IF checker wants valids low in reset") {
  const cvxif::Checker checker("block");
  CHECK_THROWS_WITH(checker.check_reset({.commit_valid = true}, {}), core_broke("reset"));
  CHECK_THROWS_WITH(checker.check_reset({}, {.result_valid = true}), coprocessor_broke("reset"));
}

TEST_CASE("The CV-X-IF checker wants ids unique and rising") {
  CHECK_THROWS_WITH(play({Cycle().accept(3), Cycle().offer(3)}), core_broke("unique-id"));
  CHECK_THROWS_WITH(play({Cycle().reject(3), Cycle().offer(3)}), core_broke("unique-id"));
  CHECK_THROWS_WITH(play({Cycle().accept(3), Cycle().accept(9), Cycle().offer(4)}),
                    core_broke("id-order"));
}

TEST_CASE("The CV-X-IF checker refuses a full-size word on the compressed channel") {
  Cycle cycle{.cpu = {.compressed_valid = true, .compressed_instr = 0x0002},
              .coprocessor = {.compressed_ready = true, .compressed_accept = true}};
  CHECK_NOTHROW(play({cycle}));
  cycle.cpu.compressed_instr = 0x0003;
  CHECK_THROWS_WITH(play({cycle}), coprocessor_broke("compressed"));
}

TEST_CASE("The CV-X-IF checker wants the issue and register channels to move as one") {
  Cycle cycle = Cycle().offer(0);
  SECTION("valid") {
    cycle.cpu.register_valid = false;
    CHECK_THROWS_WITH(play({cycle}), core_broke("joint-channels"));
  }
  SECTION("id") {
    cycle.cpu.register_tag.id = 1;
    CHECK_THROWS_WITH(play({cycle}), core_broke("joint-channels"));
  }
  SECTION("ready") {
    cycle.coprocessor.register_ready = true;
    CHECK_THROWS_WITH(play({cycle}), coprocessor_broke("joint-channels"));
  }
}

TEST_CASE("The CV-X-IF checker wants a waiting offer steady") {
  const Cycle first = Cycle().offer(0);
  Cycle second = first;
  SECTION("instruction") {
    second.cpu.instr ^= 0x1000;
    CHECK_THROWS_WITH(play({first, second}), core_broke("steady-offer"));
    CHECK_NOTHROW(play({first, Cycle(), second}));
  }
  SECTION("operand") {
    second.cpu.rs[1] = 99;
    CHECK_THROWS_WITH(play({first, second}), core_broke("steady-operands", "rs2 of id 0 changed"));
  }
  SECTION("operand's valid") {
    second.cpu.rs_valid = 0b011;
    CHECK_THROWS_WITH(play({first, second}), core_broke("steady-operands", "rs3 of id 0 stopped"));
  }
}

TEST_CASE("The CV-X-IF checker wants operands before acceptance") {
  Cycle cycle = Cycle().accept(0);
  cycle.cpu.rs_valid = 0b101;
  CHECK_THROWS_WITH(play({cycle}),
                    coprocessor_broke("await-operands", "it accepted id 0 before rs2"));
}

TEST_CASE("The CV-X-IF checker wants a verdict on every issue") {
  CHECK_THROWS_WITH(play({Cycle().accept(0)}), core_broke("verdict"));
  CHECK_THROWS_WITH(play({Cycle().reject(0)}), core_broke("verdict"));
  CHECK_THROWS_WITH(play({Cycle().reject(5), Cycle().commit(4)}), core_broke("verdict"));
  CHECK_THROWS_WITH(play({Cycle().offer(0).commit(0), Cycle(), Cycle().reject(0)}),
                    core_broke("verdict"));
}

TEST_CASE("The CV-X-IF checker wants exactly one result") {
  const Cycle issue = Cycle().accept(2).commit(2);
  CHECK_THROWS_WITH(play({issue}), coprocessor_broke("one-result", "id 2 was accepted"));
  CHECK_THROWS_WITH(play({issue, Cycle().answer(2), Cycle().answer(2)}),
                    coprocessor_broke("one-result", "it answered id 2 a second time"));
  CHECK_THROWS_WITH(play({issue, Cycle().answer(3)}),
                    coprocessor_broke("one-result", "it answered id 3, which was not issued"));
}

TEST_CASE("The CV-X-IF checker wants no result after a rejection or a kill") {
  const auto rejected = coprocessor_broke("no-result", "it answered id 1, which it rejected");
  CHECK_THROWS_WITH(play({Cycle().reject(1), Cycle().answer(1)}), rejected);
  CHECK_THROWS_WITH(play({Cycle().reject(1).commit(1), Cycle().answer(1)}), rejected);
  CHECK_THROWS_WITH(
      play({Cycle().accept(0), Cycle().accept(1), Cycle().kill(0), Cycle().answer(1)}),
      coprocessor_broke("no-result", "it answered id 1, which was killed"));
}

TEST_CASE("The CV-X-IF checker wants no result before the issue and the commit") {
  CHECK_THROWS_WITH(play({Cycle().accept(0), Cycle().answer(0)}),
                    coprocessor_broke("early-result", "it answered id 0 before its commit"));
  CHECK_THROWS_WITH(play({Cycle().offer(0).commit(0).answer(0)}),
                    coprocessor_broke("early-result", "it answered id 0 before its issue"));
}

TEST_CASE("The CV-X-IF checker wants a stalled result steady") {
  const Cycle issue = Cycle().accept(0).commit(0);
  const Cycle stalled = Cycle().answer(0).stall();
  Cycle taken = Cycle().answer(0);
  CHECK_NOTHROW(play({issue, stalled, stalled, taken}));
  CHECK_THROWS_WITH(play({issue, stalled, Cycle()}),
                    coprocessor_broke("steady-result", "it withdrew"));
  ++taken.coprocessor.result.data;
  CHECK_THROWS_WITH(play({issue, stalled, taken}),
                    coprocessor_broke("steady-result", "it changed"));
}

TEST_CASE("The CV-X-IF checker wants a result's fields to match its issue") {
  Cycle answer = Cycle().answer(0);
  SECTION("hartid") { answer.coprocessor.result.tag.hartid = 1; }
  SECTION("we") { answer.coprocessor.result.we = false; }
  SECTION("rd") { answer.coprocessor.result.rd = kRd + 1; }
  CHECK_THROWS_WITH(play({Cycle().accept(0).commit(0), answer}),
                    coprocessor_broke("result-fields"));
}

}  // namespace
}  // namespace pqvp::test
