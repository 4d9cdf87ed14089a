// examples/ml-kem and its guide, from an installation.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "tests/package/reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

class MlKemExample : public Reader {
 public:
  static constexpr int kExchanges = 100;

  MlKemExample() {
    // The guide's fetch.cmake then finds its work done, and needs no network.
    const std::string sources = PQVP_BUILD_DIR "/aws-lc";
    INFO("scripts/test fetches mlkem-native into " << sources);
    REQUIRE(std::filesystem::exists(sources));
    std::filesystem::create_directory_symlink(sources, folder / "aws-lc");
  }

  Run run(const std::string& build, const Words& options) const {
    Words all = {"--platform", "mcu", "--max-cycles", "5000000000"};
    all.insert(all.end(), options.begin(), options.end());
    return run_with_stats(folder / "build" / ("ml-kem-" + build + ".elf"), all);
  }

  Run exchange(const std::string& build, Words options = {}) const {
    options.insert(options.end(), {"--", std::to_string(kExchanges)});
    Run result = run(build, options);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result;
  }

  // Builds the example with one mistake in it, and then takes that out again.
  void build_with(const std::string& file, const std::string& right,
                  const std::string& wrong) const {
    const std::string text = read_file(folder / file);
    REQUIRE_THAT(text, contains(right));
    write_file(folder / file, std::string(text).replace(text.find(right), right.size(), wrong));
    take({"cmake --build build --target ml-kem-tyrca"});
    write_file(folder / file, text);
  }

  // The row of the guide's tables for the sum of these regions.
  static std::string row(const std::string& label, const Run& software, const Run& tyrca,
                         const Words& regions = {"keypair", "encaps", "decaps"}) {
    const auto cycles = [&](const Run& run) {
      std::int64_t sum = 0;
      for (const std::string& region : regions) {
        sum += run.stats.at("regions").at(region).at("cycles").get<std::int64_t>();
      }
      return sum;
    };
    const auto mean = [&](const Run& run) {
      return fmt::to_string(fmt::group_digits(cycles(run) / kExchanges));
    };
    return fmt::format("| {} | {} | {} | {:.2f}× |", label, mean(software), mean(tyrca),
                       static_cast<double>(cycles(software)) / static_cast<double>(cycles(tyrca)));
  }

  std::string guide = read_file(PQVP_SOURCE_DIR "/docs/guide/outside-code.md");
};

TEST_CASE_METHOD(MlKemExample, "An outside ML-KEM is right and constant-time on TYRCA") {
  follow("outside-code.md", false);

  std::string sources;
  for (const char* file : {"CMakeLists.txt", "main.c", "sponge.c", "valgrind/memcheck.h"}) {
    sources += read_file(folder / file);
  }
  for (const FencedBlock& block : fenced_blocks(guide)) {
    if (block.language != "console") CHECK_THAT(sources, contains(block.text));
  }

  for (const std::string build : {"software", "tyrca"}) {
    const Run checked = run(build, {"--check-leaks"});
    INFO(build << '\n' << checked.err);
    CHECK(checked.status == 0);
    CHECK(checked.out.starts_with("known answer: right\n"));
    // Three seeds for the known answer, and three that mlkem-native marks itself.
    CHECK(checked.stats.at("leaks").at("secret_bytes") == 6 * 32);
    CHECK(run(build, {"--set", "trng.fail_after=16"}).status == 1);
    CHECK(run(build, {"--", "many"}).status == 2);
  }

  const Run wiped = run("tyrca", {"--check-wiping", "decaps"});
  CHECK(wiped.stats.at("wiping").at("regions").at("decaps").at("ends") == 1);
  for (const auto& finding : wiped.stats.at("wiping").at("findings")) {
    CHECK(finding.at("kind") == "stack");
  }

  const Run software = exchange("software");
  const Run tyrca = exchange("tyrca", {"--lockstep", "tyrca"});
  CHECK(std::ranges::count(tyrca.out, '\n') == 1 + kExchanges);
  CHECK(tyrca.out == software.out);
  CHECK(software.counters("tyrca").at("keccak_permutations") == 0);
  // A key pair takes 43 permutations, and more only if a sample needs a second squeeze: 1 for G, 9
  // for H, 6 for the noise, and 3 for each of the 9 entries of the matrix.
  const auto& keypair = tyrca.stats.at("regions").at("keypair").at("counters").at("tyrca");
  CHECK(keypair.at("keccak_permutations") > 43 * kExchanges);

  build_with("fips202_tyrca.h", "SHA3_SUFFIX = 0x06", "SHA3_SUFFIX = 0x01");
  const Run wrong = run("tyrca", {});
  CHECK(wrong.status == 1);
  CHECK_THAT(wrong.err, contains("known answer: wrong"));

  build_with("valgrind/memcheck.h", "PQVP_PUBLIC(address, bytes)", "(void)0");
  const Run leaky = run("tyrca", {"--check-leaks"});
  CHECK(leaky.status == 121);
  CHECK_THAT(leaky.err, contains("mlk_rej_uniform_c"));
}

TEST_CASE_METHOD(MlKemExample, "The figures of the guide to outside code are right") {
  if (skips_for_compiler()) return;
  follow("outside-code.md", true);

  const Run software = exchange("software");
  const Run tyrca = exchange("tyrca");
  for (const std::string region : {"keypair", "encaps", "decaps"}) {
    CHECK_THAT(guide, contains(row("`" + region + "`", software, tyrca, {region})));
  }
  CHECK_THAT(guide, contains(row("None", software, tyrca)));
  for (const std::string setting :
       {"icache.size=1KiB", "tyrca.offload_cycles=10", "tyrca.keccak_rounds_per_cycle=24"}) {
    CHECK_THAT(guide, contains(row("`" + setting + "`", exchange("software", {"--set", setting}),
                                   exchange("tyrca", {"--set", setting}))));
  }
}

}  // namespace
}  // namespace pqvp::test
