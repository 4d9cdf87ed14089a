// `pqvp verify` as a command, and what lockstep says of its coverage and of a wrong result.
#include <fmt/format.h>

#include <regex>

#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

std::string planted(const std::string& block, const std::string& bug) {
  return fmt::format("{0}={1}/planted/{0}-{2}.so", block, PQVP_PLUGIN_DIR, bug);
}

struct Verification : Run {
  explicit Verification(std::vector<std::string> words) {
    words.insert(words.begin(), "verify");
    words.insert(words.end(), {"--stats", "stats.json", "--junit", "junit.xml"});
    static_cast<Outcome&>(*this) = run_pqvp(words, {.directory = folder.path()});
    stats = nlohmann::json::parse(read_file(folder / "stats.json"));
  }

  // What another program's XML parser makes of an expression in `case`.
  std::string junit(const std::string& expression) const {
    return run_program({"python3", "-c",
                        "import sys, xml.etree.ElementTree as tree\n"
                        "case = tree.parse(sys.argv[1]).find('testsuite/testcase')\n"
                        "print(" +
                            expression + ", end='')",
                        folder / "junit.xml"})
        .out;
  }

  ScratchDir folder;
};

}  // namespace

TEST_CASE("verify reports its coverage in the summary, the stats and JUnit") {
  const Verification run({"tyrca", "--steps", "3", "--seed", "5"});
  CHECK(run.status == 0);
  CHECK(run.out.empty());
  CHECK(run.stats.at("stop") == "exit");
  CHECK(run.stats.at("verify") ==
        nlohmann::json{{"block", "tyrca"}, {"seed", 5}, {"steps", 3}, {"episodes", 1}});
  const nlohmann::json& coverage = run.stats.at("blocks").at("tyrca").at("coverage");
  CHECK(coverage.at("hit") == coverage.at("exercised").size());
  CHECK(coverage.at("total") == coverage.at("exercised").size() + coverage.at("missed").size());
  const std::string missed = coverage.at("missed").at(0);
  CHECK_THAT(run.err, contains("tyrca passed with seed 5") && contains("never: " + missed));
  CHECK_THAT(run.junit("case.find('system-out').text"), contains("Never exercised: " + missed));
  CHECK(run.junit("case.find('failure')") == "None");
}

TEST_CASE("verify prints a short failure with its operands, and commands that replay it") {
  const Verification run({planted("tyrca", "protocol"), "--seed", "9", "--steps", "1000"});
  CHECK(run.status == 122);
  CHECK(run.stats.at("stop") == "mismatch");
  const std::string message = run.stats.at("message");
  CHECK_THAT(run.err,
             contains(message) && contains("in 1 of the 500 steps") && contains("tyrca.keccak."));
  CHECK(run.junit("case.find('failure').text") == message);
  CHECK_THAT(run.junit("case.find('failure').get('message')"), contains("rule \"result-fields\""));

  const std::string command = message.substr(message.rfind('\n') + 1);
  const Outcome replay = run_program({"sh", "-c", command}, {.directory = run.folder.path()});
  CHECK(replay.status == 122);
  CHECK_THAT(replay.err, contains(message));
  CHECK(read_file(run.folder / "mismatch.fst").size() > 1000);
  const Verification fixed(
      {"tyrca", "--seed", "9", "--replay", run.stats.at("verify").at("replay")});
  CHECK(fixed.status == 0);
}

TEST_CASE("verify varies only the settings that the user has left alone") {
  CHECK_THAT(Verification({planted("cache", "xor")}).err,
             contains("with cache.line_size=") && contains("cxor") && contains("rs3=0x"));
  CHECK_THAT(
      Verification({planted("cache", "xor"), "--set", "cache.line_size=64", "--shrink", "0"}).err,
      contains("computed byte") && !contains("with cache."));
}

TEST_CASE("verify points at the C-SRAM instruction whose result is wrong") {
  CHECK(std::regex_search(Verification({planted("csram", "saturation")}).err,
                          std::regex("_saturated\\.[0-9]+ d=.*<- this one")));
}

TEST_CASE("verify refuses what it cannot do, and says why") {
  using Words = std::vector<std::string>;
  auto [words, message] = GENERATE(table<Words, std::string>({
      {Words{}, "BLOCK is required"},
      {Words{"tyrka"}, "did you mean 'tyrca'"},
      {Words{"tyrca", "cache"}, "verify takes one block"},
      {Words{"tyrca", "--platform", "bare"}, "has no tyrca"},
      {Words{"tyrca=" PQVP_PLUGIN_DIR "/csram.so"}, "it was built for csram"},
      {Words{"tyrca", "--steps", "0"}, "--steps"},
      {Words{"tyrca", "--drive", "wild"}, "valid: calm, stalls"},
      {Words{"csram", "--drive", "batches"}, "csram has none past stalls"},
      {Words{"tyrca", "--waves", "w.fst"}, "--waves requires --replay"},
      {Words{"tyrca", "--replay", "0/calm/0/5,4"}, "is not what a failed run prints"},
      {Words{"tyrca", "--replay", "0/calm/0/500"}, "has no such steps"},
      {Words{"tyrca", "--stats", "same", "--junit", "same"}, "same"},
      {Words{"cache", "--set", "cache.associativity=2"}, "exists only in the model"},
  }));
  words.insert(words.begin(), "verify");
  const ScratchDir folder;
  const Outcome outcome = run_pqvp(words, {.directory = folder.path()});
  CAPTURE(words);
  CHECK(outcome.status == 125);
  CHECK_THAT(outcome.err, contains(message));
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("a damaged --replay is run or refused, and nothing else") {
  Dice dice(1);
  for (int i = 0; i < 60; ++i) {
    std::string text = "12/stalls/2/3,45-47,499";
    for (u32 edits = 1 + dice.below(2); edits > 0; --edits) {
      text.replace(1 + dice.below(text.size() - 1), dice.below(2),
                   dice.pick({"", "-", ",", "/", "9", "99999999999", " ", "\xff"}));
    }
    CAPTURE(text);
    const Outcome outcome = run_pqvp({"verify", "tyrca", "--replay", text});
    CHECK((outcome.status == 0 ||
           (outcome.status == 125 && outcome.err.starts_with("pqvp: --replay"))));
  }
}

TEST_CASE("a run in lockstep names what it never exercised, and warns of a block that was idle") {
  const GuestProgram program = GuestProgram::assembly(".insn r 0x0b, 1, 3, a1, a2, a3; li a0, 0");
  const Run run = program.run({"--lockstep", "core,tyrca,csram"});
  const auto points = [&](const char* block, const char* kind) {
    return run.stats.at("blocks").at(block).at("coverage").at(kind).dump();
  };
  CHECK(points("tyrca", "exercised") == R"(["tyrca.gf.clmul3","rs1 is zero","rs2 is zero"])");
  CHECK_THAT(points("core", "exercised"),
             contains("\"addi\"") && contains("an offloaded instruction"));
  CHECK_THAT(points("core", "missed"), contains("\"div\"") && !contains("clmul"));
  CHECK(points("csram", "hit") == "0");
  CHECK(!run.stats.at("blocks").at("cache").contains("coverage"));
  CHECK_THAT(run.err, contains("never: tyrca.ring.low; ") &&
                          contains("csram was in lockstep but compared nothing") &&
                          !contains("tyrca was in lockstep"));
}

TEST_CASE("lockstep blames a wrong result on its instruction, even if nothing ever reads it") {
  const std::string idle = "li t0, 5000; 1: addi t0, t0, -1; bnez t0, 1b;";
  const Run cache = GuestProgram::assembly(
                        "li s0, 0x80100000; sw s0, 0(s0); addi s1, s0, 512; .insn r4 0x43, 4, 0, "
                        "x0, s0, s0, s1;" +
                        idle)
                        .run({"--lockstep", planted("cache", "xor")});
  CHECK_THAT(cache.err,
             contains("computed byte at 0x80100202") && contains(": cxor s1, s0, s0, 1"));
  CHECK(cache.stats.at("cycles") < 200);

  // The saturating sum of -128 and -128, whose result shows at a later load, or at the exit.
  const std::string sum = R"(
    li s0, 0x40000000; li t1, 0x80; sb t1, 0(s0); li s1, 0x44000000 | 0x48 << 18
    sw zero, 4(s1);)";
  const Run csram = GuestProgram::assembly(sum + idle + GENERATE("lw t1, 64(s0)", "li a0, 0"))
                        .run({"--lockstep", planted("csram", "saturation")});
  CHECK(csram.status == 122);
  CHECK(std::regex_search(
      csram.err,
      std::regex(
          "computed byte at 0x40000010.*\n  at cycle [0-9]{1,2}, pc .*: sw zero, 4\\(s1\\)")));
}

}  // namespace pqvp::test
