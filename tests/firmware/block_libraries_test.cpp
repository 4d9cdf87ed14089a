// What the back ends with blocks leave behind, and what they do on hardware that does not fit.

#include <set>

#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

Run run_scratch_probe(const std::string& library, const Words& more_options) {
  Words options = leak_and_wiping_checks();
  options.insert(options.end(), more_options.begin(), more_options.end());
  return run_with_stats(PQVP_KERNEL_PROGRAM_DIR "/" + library + "-scratch.elf", options);
}

// The variables that hold secrets at the end of a call. Any other memory has an empty name.
std::set<std::string> holders(const Run& run, const std::string& region) {
  std::set<std::string> symbols;
  for (const auto& range : run.stats.at("wiping").at("regions").at(region).at("secrets")) {
    symbols.insert(range.at("symbol").get<std::string>());
  }
  return symbols;
}

void check_scratch(const std::string& library, const Words& options = {}) {
  const Run run = run_scratch_probe(library, options);
  CAPTURE(library, options, run.err);
  REQUIRE(run.status == 0);
  CHECK(run.out == "0\n0\n0\nsame\n");
  CHECK(holders(run, "keypair") == std::set<std::string>{"secret_key"});
  CHECK(holders(run, "encaps") == std::set<std::string>{"secret_key", "sent"});
  CHECK(holders(run, "decaps") == std::set<std::string>{"secret_key", "sent", "received"});
  if (options.empty()) CHECK(run.stats.at("memory").at("heap_bytes") == 0);
}

}  // namespace

TEST_CASE("after a call of a best back end, only the caller's buffers hold secrets") {
  check_scratch(GENERATE("mceliece348864-best", "hqc-128-best", "efrodokem-640-shake-best"));
}

TEST_CASE("the cache's workspace is wiped when wider rows make it larger") {
  check_scratch("mceliece348864-best", {"--set", "cache.partitions=32"});
}

TEST_CASE("an image lends the heap to a workspace that its stack cannot hold, and gets it wiped") {
  Words options = {"--set", "cache.line_size=256", "--set", "cache.banks=4",
                   "--set", "cache.partitions=32"};
  check_scratch("mceliece348864-best", options);

  options.insert(options.begin(), {"run", "mceliece348864-best", "--stats", "/dev/stdout"});
  options.insert(options.end(), {"--", "keypair", "pk", "sk"});
  const ScratchDir folder;
  const Outcome outcome = run_pqvp(options, {.directory = folder.path()});
  CHECK(nlohmann::json::parse(outcome.out).at("memory").at("heap_bytes") > 0);
}

TEST_CASE("an image that uses the cache runs in 8 MiB of RAM") {
  const Image image("mceliece348864f-cache");
  image.succeed({"keypair", "pk", "sk"}, {"--set", "ram.size=8MiB"});
}

TEST_CASE("the cache's workspace is wiped on any geometry", "[full]") {
  const Words options =
      GENERATE(Words{}, Words{"--set", "cache.line_size=16"}, Words{"--set", "cache.partitions=1"},
               Words{"--set", "cache.lines_per_partition=256"},
               Words{"--set", "cache.line_size=256", "--set", "cache.banks=4", "--set",
                     "cache.partitions=32"});
  check_scratch("mceliece348864f-cache", options);
}

TEST_CASE("longer vectors leave no secret below the states that they enlarge", "[full]") {
  check_scratch("frodokem-640-aes-best", {"--set", "vector.vlen=1024"});
}

TEST_CASE("too short a VLEN fails every call, and clears its outputs") {
  const Run run = run_scratch_probe("hqc-128-best", {"--set", "vector.vlen=64"});
  CAPTURE(run.err);
  CHECK(run.status == 0);
  CHECK(run.out == "-3 cleared\n-3 cleared\n-3 cleared\nsame\n");
  for (const std::string region : {"keypair", "encaps", "decaps"}) {
    CHECK(run.stats.at("regions").contains(region));  // Not inside an earlier one.
  }
}

TEST_CASE("a job that Mckeycutter refuses fails that call alone, and an image names the cause") {
  const std::string library =
      GENERATE("mceliece348864-best", "mceliece348864f-best", "mceliece348864f-sorter");
  const Run run = run_with_stats(PQVP_KERNEL_PROGRAM_DIR "/" + library + "-scratch.elf",
                                 {"--check-leaks", "--check-wiping", "keypair", "--", "taken"});
  CAPTURE(library, run.err);
  CHECK(run.status == 1);
  CHECK(run.out == "-3 cleared\n0\n");
  CHECK_THAT(run.err, contains("Mckeycutter refused a job: another job is running"));
  CHECK(run.stats.at("regions").at("keypair").at("calls") == 3);
  CHECK(run.stats.at("wiping").at("findings").empty());
  CHECK(run.stats.at("leaks").at("findings").empty());
}

}  // namespace pqvp::test
