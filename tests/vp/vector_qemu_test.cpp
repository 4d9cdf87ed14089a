#include <fmt/format.h>

#include <cstring>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"
#include "tests/support/vector_encodings.hpp"
#include "tests/vp/vector_random_cases.hpp"

namespace pqvp::test {
namespace {

constexpr const char* kMarch = "rv32ima_zve32x";
constexpr std::uint32_t kIllegalInstruction = 2;
constexpr std::uint32_t kRamSize = 1 << 21;

std::vector<VectorRecord> records_of(const Outcome& outcome, std::size_t cases) {
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  std::vector<VectorRecord> records(kVectorRounds * cases);
  REQUIRE(outcome.out.size() == records.size() * sizeof(VectorRecord));
  std::memcpy(records.data(), outcome.out.data(), outcome.out.size());
  return records;
}

using Options = std::vector<std::string>;

// Runs the cases on QEMU and on both engines, and once more with `rtl`, if there are such options.
// Returns the records, on which all agree.
std::vector<VectorRecord> compare(const std::vector<VectorCase>& cases, int vlen, Dice& dice,
                                  const Options& rtl) {
  const auto program = GuestProgram::assembly(vector_program(cases, vlen, dice), kMarch);
  const auto run = [&](Options options) {
    options.insert(options.end(),
                   {"--platform", "pqc", "--set", fmt::format("vector.vlen={}", vlen)});
    return program.run(options);
  };
  const Run interpreted = run({"--engine", "interpret"});
  const Run translated = run({"--set", "simulation.translate_after=0"});
  const auto theirs = records_of(run_qemu_with_vectors(program.elf(), vlen), cases.size());
  int faults = 0;
  for (const Run* ours : {&interpreted, &translated}) {
    const auto records = records_of(*ours, cases.size());
    for (std::size_t i = 0; i < records.size() && faults < 4000; ++i) {
      const VectorCase& each = cases[i % cases.size()];
      if (records[i] == theirs[i] || (each.may_trap && theirs[i].cause == kIllegalInstruction))
        continue;
      ++faults;
      FAIL_CHECK(fmt::format("{}{}\n{}: {}\nQEMU: {}", each.setup, each.instruction,
                             ours == &translated ? "translated" : "interpreted", records[i].text(),
                             theirs[i].text()));
    }
  }
  REQUIRE(faults == 0);
  for (const char* key : {"cycles", "instructions"}) {
    CHECK(translated.stats.at(key) == interpreted.stats.at(key));
  }
  CHECK(translated.counters("vector") == interpreted.counters("vector"));
  if (!rtl.empty()) {
    const bool agrees = records_of(run(rtl), cases.size()) == records_of(translated, cases.size());
    CHECK(agrees);
  }
  return theirs;
}

Options lockstep_with(int lanes = 4, int port_width = 32) {
  return {"--lockstep", "vector",
          "--set",      fmt::format("vector.lanes={}", lanes),
          "--set",      fmt::format("vector.port_width={}", port_width)};
}

// Returns the mnemonics that ran without a trap.
std::set<std::string> check_seed(std::uint32_t seed, int vlen, const Options& rtl) {
  CAPTURE(seed, vlen, rtl);
  Dice dice(seed);
  std::vector<VectorCase> cases = vector_form_cases(vlen, dice);
  for (const VectorCase& each : vector_configuration_cases(vlen, dice)) cases.push_back(each);
  const std::vector<VectorRecord> records = compare(cases, vlen, dice, rtl);
  std::set<std::string> mnemonics;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const std::string& text = cases[i].instruction;
    if (records[i].cause == 0 && text[0] == 'v') mnemonics.insert(text.substr(0, text.find(' ')));
  }
  return mnemonics;
}

// QEMU accesses 64-bit elements whatever ELEN is, and ignores vm in vcompress and in mask logic.
bool only_qemu_accepts(const VectorEncoding& encoding) {
  const std::uint32_t funct6 = encoding.word >> 26;
  return encoding.mnemonic.find("64") != std::string::npos ||
         ((encoding.word & 0x707f) == 0x2057 && funct6 >= 0x17 && funct6 <= 0x1f);
}

// Runs the instructions on pqvp only, in lockstep, after `vsetivli zero, 4, e16, m1`.
VectorRecord record_of(const std::string& instructions) {
  Dice dice(1);
  const VectorCase only{"la a1, arena\nvsetivli zero, 4, e16, m1, tu, mu\n", instructions};
  const auto program = GuestProgram::assembly(vector_program({only}, 128, dice), kMarch);
  return records_of(
      program.run({"--lockstep", "vector", "--set", fmt::format("ram.size={}", kRamSize)}), 1)[0];
}

}  // namespace

TEST_CASE("every mnemonic of Zve32x gives QEMU's results and traps, on both engines and as RTL",
          "[vector]") {
  std::set<std::string> ran = check_seed(1, 128, lockstep_with());
  ran.merge(check_seed(2, 256, {}));
  std::set<std::string> known;
  for (const VectorEncoding& encoding : vector_encodings()) {
    if (encoding.is_zve32x()) known.insert(encoding.mnemonic);
  }
  CHECK(ran == known);
}

TEST_CASE("encodings outside Zve32x trap, as on QEMU", "[vector]") {
  Dice dice(1);
  std::vector<VectorCase> cases;
  for (const VectorEncoding& encoding : vector_encodings()) {
    if (encoding.is_zve32x() || only_qemu_accepts(encoding) || !dice.one_in(16)) continue;
    cases.push_back(
        {"vsetivli zero, 4, e16, m1, tu, mu\n", fmt::format(".insn {:#x}", encoding.word)});
  }
  REQUIRE(cases.size() > 3000);
  const std::vector<VectorRecord> records = compare(cases, 128, dice, lockstep_with());
  CHECK(std::ranges::all_of(
      records, [](const VectorRecord& each) { return each.cause == kIllegalInstruction; }));
}

TEST_CASE("vstart is 0 after the instructions at which QEMU keeps it", "[vector]") {
  for (const std::string text :
       {"1; vmv.x.s a0, v1", "1; vmv.s.x v1, a1", "1; vslideup.vi v1, v2, 1",
        "4; vadd.vv v1, v2, v3", "4; vle16.v v1, (a1)", "16; vs1r.v v1, (a1)"}) {
    CAPTURE(text);
    const VectorRecord record = record_of("csrwi vstart, " + text);
    CHECK(record.cause == 0);
    CHECK(record.vstart == 0);
  }
}

TEST_CASE("a whole-register instruction with vstart past its end writes nothing", "[vector]") {
  for (const std::string text : {"vmv1r.v v1, v2", "vl1re32.v v1, (a1)", "vs1r.v v1, (a1)"}) {
    CAPTURE(text);
    CHECK(record_of("csrwi vstart, 17; " + text) == record_of("nop"));
  }
}

TEST_CASE("the reserved encodings that QEMU accepts trap", "[vector]") {
  // The first two are vmand.mm and vcompress.vm on v1, v2 and v3, with vm clear.
  for (const char* text : {".insn 0x6421a0d7", ".insn 0x5c21a0d7", "vle64.v v4, (a1)",
                           "vluxei64.v v1, (a1), v4", "vl1re64.v v1, (a1)"}) {
    CAPTURE(text);
    CHECK(record_of(fmt::format(".option arch, +v\n{}", text)).cause == kIllegalInstruction);
  }
}

TEST_CASE("vxrm drops the upper bits that QEMU keeps", "[vector]") {
  CHECK(record_of("csrwi vxrm, 31; csrr a0, vxrm").result == 3);
}

// The random cases stay clear of the end of RAM, which is elsewhere on QEMU.
TEST_CASE("a fault-only-first load stops at the last whole element or segment in RAM", "[vector]") {
  const auto length_after = [](const char* load) {
    return record_of(fmt::format("li a1, {} - 7; {}, (a1)", 0x80000000 + kRamSize, load)).vl;
  };
  CHECK(length_after("vle8ff.v v2") == 4);
  CHECK(length_after("vle16ff.v v2") == 3);
  CHECK(length_after("vle32ff.v v2") == 1);
  CHECK(length_after("vlseg3e8ff.v v2") == 2);
}

TEST_CASE("many more random vector programs", "[vector][full]") {
  for (std::uint32_t seed = 100; seed < 124; ++seed) {
    Options rtl;
    if (seed % 4 == 0) rtl = lockstep_with();
    if (seed % 8 == 0) rtl.insert(rtl.end(), {"--stalls", std::to_string(seed)});
    check_seed(seed, 128 << seed % 4, rtl);
  }
}

TEST_CASE("RTL of other shapes gives QEMU's results", "[vector][full]") {
  check_seed(200, 128, lockstep_with(16, 256));
  check_seed(201, 256, lockstep_with(1, 64));
  check_seed(202, 512, lockstep_with(8, 512));
}

// QEMU has no VLEN below 128 or above 1024, so only the model judges these.
TEST_CASE("RTL at the ends of its settings' ranges agrees with the model", "[vector][full]") {
  const auto [vlen, lanes, port_width, one_in] =
      GENERATE(table<int, int, int, int>({{32, 1, 32, 1}, {32, 128, 512, 1}, {4096, 16, 512, 16}}));
  CAPTURE(vlen, lanes, port_width);
  Dice dice(300);
  std::vector<VectorCase> cases;
  for (const VectorCase& each : vector_form_cases(vlen, dice)) {
    if (dice.one_in(one_in)) cases.push_back(each);
  }
  Options options = lockstep_with(lanes, port_width);
  options.insert(options.end(), {"--set", fmt::format("vector.vlen={}", vlen)});
  records_of(GuestProgram::assembly(vector_program(cases, vlen, dice), kMarch).run(options),
             cases.size());
}

}  // namespace pqvp::test
