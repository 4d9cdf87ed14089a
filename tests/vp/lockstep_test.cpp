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

void check_within_one_percent(const nlohmann::json& rtl, const nlohmann::json& model) {
  const auto cycles = rtl.at("cycles").get<double>();
  CHECK(std::abs(model.at("cycles").get<double>() - cycles) <= cycles / 100);
}

void check_whole_platform(const std::string& image) {
  const Run model = run_with_stats(image);
  const Run rtl = run_with_stats(image, {"--lockstep", "all"});
  INFO(rtl.err);
  CHECK(rtl.status == 0);
  CHECK((rtl.out == model.out));
  CHECK(rtl.stats.at("instructions") == model.stats.at("instructions"));
  check_within_one_percent(rtl.stats, model.stats);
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

TEST_CASE("lockstep compares every TYRCA instruction of a run") {
  const Run model = run_with_stats("hqc-128-tyrca-paper", {"--platform", "tyrca"});
  const Run both =
      run_with_stats("hqc-128-tyrca-paper", {"--platform", "tyrca", "--lockstep", "tyrca"});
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

TEST_CASE("McEliece in lockstep catches bugs planted in the cache", "[full]") {
  const std::string bug = GENERATE("dirty", "xor", "timing");
  const Run run =
      run_with_stats("mceliece348864-cache-paper",
                     {"--platform", "compute-cache", "--set", "cache.lines_per_partition=16",
                      "--lockstep", "cache=" PQVP_PLUGIN_DIR "/planted/cache-" + bug + ".so"});
  CHECK(run.status == 122);
  CHECK_THAT(run.err, contains("mismatch: cache") && contains("at cycle"));
}

TEST_CASE("one step of McEliece is the same with the whole platform in lockstep") {
  const std::string image = "mceliece348864-cache-paper";
  const Run model = run_with_stats(image);
  const Run both = run_with_stats(image, {"--lockstep", "all", "--rtl-from", "encaps"});
  CHECK(both.status == 0);
  CHECK((both.out == model.out));
  check_within_one_percent(both.stats["regions"]["encaps"], model.stats["regions"]["encaps"]);
  CHECK(both.stats["blocks"]["core"]["compared"] >=
        model.stats["regions"]["encaps"]["instructions"]);
  CHECK(both.stats["blocks"]["cache"]["compared"] > 10'000);
}

TEST_CASE("HQC runs whole on the all-RTL platform") { check_whole_platform("hqc-128-tyrca-paper"); }

TEST_CASE("McEliece runs whole on the all-RTL platform", "[full]") {
  check_whole_platform("mceliece348864-cache-paper");
}

TEST_CASE("lockstep names a core's wrong result, and a hung core ends the run") {
  const GuestProgram program = GuestProgram::assembly("li a1, -8; srai a2, a1, 1; div a3, a1, a2");
  const Run wrong = program.run({"--lockstep", "core=" PQVP_PLUGIN_DIR "/planted/core-shift.so"});
  CHECK(wrong.status == 122);
  CHECK_THAT(wrong.err, contains("a2 differs: RTL 0x7ffffffc, model 0xfffffffc") &&
                            contains(": srai a2, a1, 1") && contains("addi a1, zero, -8"));
  const Run hung = program.run({"--rtl", "core=" PQVP_PLUGIN_DIR "/planted/core-hang.so"});
  CHECK(hung.status == 122);
  CHECK_THAT(hung.err, contains("core: the RTL hangs") && contains("div a3, a1, a2"));
}

TEST_CASE("a mismatch report shows the last instructions and how to get waves") {
  const std::string report = run_planted("--lockstep", "ring").err;
  CHECK_THAT(report, contains("  after\n") && contains("tyrca.ring.middle") &&
                         contains("tyrca-ring.so --waves mismatch.fst --waves-cycles "));
}

}  // namespace pqvp::test
