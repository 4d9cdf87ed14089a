// The C-SRAM's three implementations through their link. CsramBench checks all data against the
// oracle; the waits here are worked out from docs/reference/blocks/csram.md.
#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "tests/rtl-cosim/csram_bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using enum Implementation;
using enum Access;
using Instruction = CsramInstruction;
using Waits = std::vector<CsramBench::Wait>;
using Totals = std::map<std::string_view, u64>;

constexpr u32 kBroadcast = 0x10;
constexpr u32 kCopyIfEqual = 0x18;
constexpr u32 kAdd = 0x38;
constexpr u32 kMultiplyAdd = 0x7c;
constexpr u32 kCopy = 0xc0;

constexpr u32 line(u32 index) { return kCsramBase + index * kCsramLine; }

Implementation each_implementation() { return GENERATE(Model, Rtl, Lockstep); }

Totals counters_of(CsramBench& bench) {
  Totals totals;
  for (const Counter& counter : bench.block().counters()) totals[counter.name] = counter.value;
  return totals;
}

// Granted in cycles 0 and 1. The second stays in decode until 6, and writes line 2 in 11.
void issue_dependent_pair(CsramBench& bench) {
  bench.issue({kBroadcast, 1, 0x5a});
  bench.issue({kAdd, 2, 1, 1});
}

void try_operands(CsramBench& bench, Dice& dice, u32 opcode) {
  std::vector<u8> bytes(3 * kCsramLine);
  for (std::size_t i = 0; i < bytes.size(); i += 4) {
    const u32 word = dice.lanes();
    std::memcpy(&bytes[i], &word, 4);
  }
  bench.write(0, bytes);
  Instruction instruction{opcode, 0, 1, 2};
  if (dice.one_in(4)) instruction = {opcode, dice.below(2), dice.below(2), dice.below(2)};
  const u32 sources = CsramOracle::sources_of(opcode);
  if (sources < 1) instruction.a = dice.below(0x10000);
  if (sources < 2) instruction.b = dice.below(0x10000);
  bench.issue(instruction);
  bench.check(0, 3 * kCsramLine);
}

TEST_CASE("Every C-SRAM opcode matches the oracle on edge values and aliased operands") {
  CsramBench bench(each_implementation());
  REQUIRE(std::set(CsramOracle::opcodes().begin(), CsramOracle::opcodes().end()).size() == 62);
  Dice dice(1);
  for (const u32 opcode : CsramOracle::opcodes()) {
    CAPTURE(opcode);
    CHECK_NOTHROW([&] {
      for (int i = 0; i < 150; ++i) try_operands(bench, dice, opcode);
    }());
  }
}

TEST_CASE("C-SRAM shifts take the whole immediate, and OR-reduce sees every bit") {
  CsramBench bench(each_implementation());
  const auto run = [&](const Instruction& instruction) {
    CAPTURE(instruction.opcode, instruction.b);
    bench.issue(instruction);
    CHECK_NOTHROW(bench.check(0, kCsramLine));
  };
  bench.write(kCsramLine, std::vector<u8>(kCsramLine, 0xb5));
  for (const u32 opcode : {0x20, 0x21, 0x60, 0x61, 0xa0, 0xa1}) {
    for (u32 shift = 0; shift <= 33; ++shift) run({opcode, 0, 1, shift});
    for (u32 shift = 64; shift <= 0x8000; shift *= 2) run({opcode, 0, 1, shift});
  }
  for (u32 bit = 0; bit <= 8 * kCsramLine; ++bit) {
    std::vector<u8> bytes(kCsramLine + 1);
    bytes[bit / 8] = static_cast<u8>(1U << bit % 8);
    bench.write(kCsramLine, bytes);
    run({0xe3, 0, 1});
  }
}

TEST_CASE("C-SRAM instructions follow each other as the read port and their operands allow") {
  struct Pair {
    Instruction first;
    Instruction second;
    u32 distance;
  };
  const std::vector<Pair> pairs{
      // Independent: as many cycles as the first has reads, unless the second has none.
      {{kBroadcast, 1}, {kAdd, 4, 5, 6}, 1},
      {{kCopy, 1, 2}, {kAdd, 4, 5, 6}, 1},
      {{kAdd, 1, 2, 3}, {kCopy, 4, 5}, 2},
      {{kMultiplyAdd, 1, 2, 3}, {kCopy, 4, 5}, 3},
      {{kMultiplyAdd, 1, 2, 3}, {kBroadcast, 4}, 1},
      // The result as a, b and d.
      {{kBroadcast, 1}, {kAdd, 4, 1, 6}, 5},
      {{kBroadcast, 1}, {kAdd, 4, 5, 1}, 4},
      {{kBroadcast, 1}, {kMultiplyAdd, 1, 5, 6}, 3},
      {{kMultiplyAdd, 1, 2, 3}, {kMultiplyAdd, 1, 5, 6}, 3},
      // No hazards: a write after a write or a read, and immediates that look like the line.
      {{kBroadcast, 1}, {kCopyIfEqual, 1, 5, 6}, 1},
      {{kAdd, 1, 2, 3}, {kBroadcast, 3}, 1},
      {{kBroadcast, 1}, {kCopy, 4, 5, 1}, 1},
      {{kBroadcast, 1}, {kBroadcast, 4, 1, 1}, 1},
  };
  CsramBench bench(each_implementation());
  for (const Pair& pair : pairs) {
    CAPTURE(&pair - pairs.data());
    bench.cycle += 20;
    // The third is granted in the second's last cycle in decode.
    const Waits waits{bench.issue(pair.first), bench.issue(pair.second), bench.issue({kCopy})};
    CHECK(waits == Waits{0, 0, pair.distance - 1});
  }
}

TEST_CASE("C-SRAM loads and stores wait for their port and their line") {
  // An instruction granted in cycle 0 reads in 2, 3 and 4, and writes in 6. The waits are those of
  // an access first requested in cycle 1, 2 and so on.
  struct Probe {
    u32 opcode;
    Access access;
    u32 line;
    Waits waits;
  };
  constexpr u32 kD = 1, kA = 2, kB = 3, kOther = 4;
  const std::vector<Probe> probes{
      {kBroadcast, Read, kA, {0, 0, 0, 0, 0, 0, 0}},
      {kCopy, Read, kA, {0, 1, 0, 0, 0, 0, 0}},
      {kAdd, Read, kOther, {0, 2, 1, 0, 0, 0, 0}},
      {kMultiplyAdd, Read, kOther, {0, 3, 2, 1, 0, 0, 0}},
      {kCopyIfEqual, Read, kD, {6, 5, 4, 3, 2, 1, 0}},
      {kCopyIfEqual, Write, kOther, {0, 0, 0, 0, 0, 1, 0}},
      {kBroadcast, Write, kA, {0, 0, 0, 0, 0, 1, 0}},
      {kCopy, Write, kB, {0, 0, 0, 0, 0, 1, 0}},
      {kAdd, Write, kA, {2, 1, 0, 0, 0, 1, 0}},
      {kAdd, Write, kB, {3, 2, 1, 0, 0, 1, 0}},
      {kAdd, Write, kD, {6, 5, 4, 3, 2, 1, 0}},
  };
  CsramBench bench(each_implementation());
  for (const Probe& probe : probes) {
    CAPTURE(&probe - probes.data());
    Waits waits;
    for (u32 delay = 0; delay < probe.waits.size(); ++delay) {
      bench.cycle += 20;
      bench.issue({probe.opcode, kD, kA, kB});
      bench.cycle += delay;
      waits.push_back(bench.transfer(probe.access, line(probe.line), 4, 0x0101'0101 * (delay % 4)));
    }
    CHECK(waits == probe.waits);
  }
}

TEST_CASE("A switch saves the C-SRAM's longest wait, and with the RTL so does a host call") {
  const Implementation implementation = each_implementation();
  CsramBench bench(implementation);
  const auto wait_after = [&](const std::function<void()>& call) {
    issue_dependent_pair(bench);
    call();
    return bench.transfer(Read, line(2));
  };
  CHECK(wait_after([] {}) == 10U);
  u8 byte = 0;
  CHECK(wait_after([&] { CHECK(bench.link().debug_transfer(Read, line(40), {&byte, 1})); }) ==
        (implementation == Model ? 10U : 0U));
  CHECK(wait_after([&] { bench.check_state(); }) == 0U);
  CHECK(wait_after([&] { bench.load_state(std::vector<u32>(256, 7)); }) == 0U);
  for (const u32 address : {line(0) - 1, line(64) - 1, line(64), kCsramInstructions}) {
    std::vector<u8> bytes(2);
    CHECK(wait_after([&] { CHECK_FALSE(bench.link().debug_transfer(Write, address, bytes)); }) ==
          10U);
  }
}

TEST_CASE("C-SRAM errors come at once, change nothing and name their first cause") {
  CsramBench bench(each_implementation());
  std::set<std::string> reasons;
  const auto refused = [&](const CsramBench::Wait& wait) {
    CHECK_FALSE(wait.has_value());
    reasons.insert(bench.block().rejection_reason());
  };
  issue_dependent_pair(bench);
  refused(bench.transfer(Write, line(64), 4, 1));
  refused(bench.transfer(Write, Instruction{0xff}.address(), 2));
  refused(bench.issue({0xff, 64, 64, 64}));
  refused(bench.issue({kAdd, 64, 64, 64}));
  refused(bench.issue({kAdd, 1, 64, 64}));
  refused(bench.issue({kAdd, 1, 1, 64}));
  CHECK(reasons.size() == 6);
  refused(bench.transfer(Read, Instruction{kCopy}.address()));
  CHECK(bench.transfer(Read, line(2)) == 3U);
  CHECK_NOTHROW(bench.check_state());

  u32 known = 0;
  for (u32 opcode = 0; opcode < 0x100; ++opcode) known += bench.issue({opcode}).has_value();
  CHECK(known == 62);
}

TEST_CASE("The C-SRAM counts what is on its link") {
  CsramBench bench(each_implementation());
  issue_dependent_pair(bench);
  bench.issue({kMultiplyAdd, 3, 4, 5});  // Granted in cycle 6, and last in decode in 8.
  bench.transfer(Read, line(3));         // Requested in 7, and granted in 14.
  bench.transfer(Write, line(3), 1);
  bench.transfer(Write, line(3), 2);
  bench.transfer(Read, line(64));
  bench.check(0, 4);
  CHECK(counters_of(bench) == Totals{{"loads", 1},
                                     {"stores", 2},
                                     {"instructions", 3},
                                     {"multiply_accumulates", 1},
                                     {"errors", 1},
                                     {"instruction_wait_cycles", 4},
                                     {"access_wait_cycles", 7}});
}

TEST_CASE("The C-SRAM reports each result's whole line, and no store") {
  CsramBench bench(GENERATE(Model, Rtl));
  using Results = std::vector<std::pair<u32, std::vector<u8>>>;
  Results results;
  bench.link().on_result = [&](u32 address, std::span<const u8> bytes) {
    results.push_back({address, {bytes.begin(), bytes.end()}});
  };
  bench.issue({kBroadcast, 63, 9});
  bench.transfer(Write, line(2), 1, 4);
  bench.issue({kCopyIfEqual, 63, 2, 2});
  bench.block().finish();
  std::vector<u8> copied(kCsramLine, 9);
  copied[0] = 4;
  CHECK(results == Results{{line(63), std::vector<u8>(kCsramLine, 9)}, {line(63), copied}});
}

TEST_CASE("The C-SRAM's RTL refuses a state of another size") {
  CsramBench bench(Rtl);
  CHECK_THAT(refusal_from([&] { bench.block().load_state(std::vector<u32>(512)); }),
             contains("256") && contains("512"));
}

TEST_CASE("The C-SRAM agrees with the oracle on its stimulus, at each size") {
  const u32 size = GENERATE(1U << 10, 1U << 13, 1U << 18, 1U << 20);
  CAPTURE(size);
  CsramBench model(Model, size);
  CsramBench lockstep(Lockstep, size);
  for (u32 seed = size; seed < size + 8; ++seed) CHECK((lockstep.play(seed) == model.play(seed)));
  CHECK(counters_of(lockstep) == counters_of(model));
}

TEST_CASE("A missed C-SRAM hazard shows in the data too") {
  CsramBench bench(Lockstep, 1024, "planted/csram-hazard", {.compares_cycles = false});
  bench.issue({kAdd, 1, 2, 3});
  ++bench.cycle;
  bench.transfer(Write, line(3), 1, 7);
  CHECK(mismatch_from([&] { bench.block().finish(); }) ==
        "csram: computed byte at 0x40000010 differs: RTL 0x07, model 0x00");
}

TEST_CASE("The watchdog ends the wait for a hung C-SRAM") {
  CsramBench bench(Rtl, 1024, "planted/csram-hang");
  bench.issue({kBroadcast, 1});
  CHECK_THAT(mismatch_from([&] { bench.block().finish(); }),
             contains("csram: the RTL hangs: it is still busy"));
  CHECK_THAT(mismatch_from([&] { bench.transfer(Read, line(1)); }),
             contains("csram: the RTL hangs: it has not granted an access"));
}

}  // namespace
}  // namespace pqvp::test
