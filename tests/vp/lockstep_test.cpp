#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

Run run_planted(const char* option, const std::string& bug) {
  Run run = run_with_stats("hqc-128-tyrca-paper",
                           {option, "tyrca=" PQVP_PLUGIN_DIR "/planted/tyrca-" + bug + ".so"});
  INFO(run.err);
  CHECK(run.status == 122);
  CHECK(run.stats.at("stop") == "mismatch");
  return run;
}

}  // namespace

TEST_CASE("HQC in lockstep catches a bug planted in each unit, and says where") {
  const auto [bug, instruction, function] = GENERATE(table<std::string, std::string, std::string>({
      {"ring", "tyrca.ring.", "word_product.c:"},
      {"gf", "tyrca.gf.clmul3", "gf256_multiply.c:"},
      {"keccak", "tyrca.keccak.read", "keccak.c:"},
  }));
  const Run run = run_planted("--lockstep", bug);
  CHECK_THAT(run.err, contains("at cycle " + run.stats.at("cycles").dump()) &&
                          contains(instruction) && contains(function) && contains("RTL 0x") &&
                          contains("model 0x"));
}

TEST_CASE("HQC catches RTL that is late, breaks the protocol or hangs") {
  CHECK_THAT(run_planted("--lockstep", "timing").err, contains("tyrca.keccak.permute"));
  CHECK_THAT(run_planted("--rtl", "protocol").err, contains("result-fields"));
  CHECK_THAT(run_planted("--rtl", "hang").err, contains("tyrca.keccak.permute"));
}

TEST_CASE("lockstep of all blocks compares every TYRCA instruction of a run") {
  const Run model = run_with_stats("hqc-128-tyrca-paper", {"--platform", "tyrca"});
  const Run both =
      run_with_stats("hqc-128-tyrca-paper", {"--platform", "tyrca", "--lockstep", "all"});
  CHECK(both.results() == model.results());
  const nlohmann::json& block = both.stats.at("blocks").at("tyrca");
  int instructions = 0;
  for (const char* unit : {"ring_instructions", "gf_instructions", "keccak_instructions"}) {
    CHECK(block.at("counters").at(unit) > 0);
    instructions += block.at("counters").at(unit).get<int>();
  }
  CHECK(block.at("implementation") == "lockstep");
  CHECK(block.at("compared") == instructions);
}

}  // namespace pqvp::test
