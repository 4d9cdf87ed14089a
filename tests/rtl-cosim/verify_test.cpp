// `pqvp verify`'s benches on our RTL, and on each bug of planted_bugs.cmake.
#include <fmt/ranges.h>

#include <numeric>

#include "rtl-cosim/verify/verifier.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using enum verify::Drive;
using namespace std::chrono_literals;

const std::set<verify::Drive> kEveryDrive = {Calm, Stalls, BackToBack, Batches};

// `plugin` is a block's name, or planted/BLOCK-BUG.
verify::Subject subject_of(const std::string& plugin) {
  const std::size_t start = plugin.find('/') + 1;
  const BlockType* const type = find_block_type(plugin.substr(start, plugin.find('-') - start));
  const Settings core = {{"isa", 0},       {"rs3_field", 0}, {"pmp_regions", 0},
                         {"user_mode", 0}, {"csrs", 1},      {"misaligned", 1}};
  return {.type = type,
          .settings = type != nullptr ? default_settings(type->settings) : core,
          .plugin = plugin_path(plugin)};
}

std::string outcome_of(const verify::Report& report) {
  return report.failure ? report.failure->message : "passes";
}

void check_passes(const std::string& block, u32 seed, std::optional<u64> steps) {
  CAPTURE(block, seed);
  verify::Verifier verifier(subject_of(block), seed);
  const verify::Report report = verifier.run(steps.value_or(verifier.default_steps()), kEveryDrive);
  REQUIRE(outcome_of(report) == "passes");
  CHECK(report.coverage.total() > 30);
  CHECK(fmt::format("{}", report.coverage.missed()) == "[]");
  CHECK(report.compared > report.steps / 2);
}

TEST_CASE("Our RTL passes verification with every coverage point hit") {
  const auto [block, steps] = GENERATE(table<std::string, u64>({{"cache", 12'000},
                                                                {"core", 100'000},
                                                                {"csram", 100'000},
                                                                {"tyrca", 40'000},
                                                                {"vector", 100'000}}));
  check_passes(block, 1, steps);
}

TEST_CASE("Mckeycutter's RTL passes a calm and a stalled episode") {
  verify::Verifier verifier(subject_of("mckeycutter"), 1);
  const verify::Report report = verifier.run(2000, kEveryDrive);
  CHECK(outcome_of(report) == "passes");
  CHECK_THAT(fmt::format("{}", report.coverage.exercised()),
             contains("job KEY") && contains("a failed attempt"));
}

TEST_CASE("The vector unit's RTL passes verification in another shape") {
  verify::Subject subject = subject_of("vector");
  subject.plugin = plugin_path("variants/vector-one-lane");
  subject.options.parameters = {"Vlen=64", "Lanes=1", "PortWidth=128"};
  subject.settings = subject.type->settings_with({{"vlen", 64}, {"lanes", 1}, {"port_width", 128}});
  CHECK(outcome_of(verify::Verifier(subject, 1).run(20'000, kEveryDrive)) == "passes");
}

TEST_CASE("Our RTL passes whole runs of verification with other seeds", "[full]") {
  const std::string block = GENERATE("cache", "core", "csram", "mckeycutter", "tyrca", "vector");
  check_passes(block, GENERATE(2, 3), std::nullopt);
}

TEST_CASE("Verification catches each planted bug, and shrinks it to a few steps") {
  const auto [bug, message, most_steps] = GENERATE(table<std::string, std::string, std::size_t>({
      {"cache-carry", "cache: computed byte at", 3},
      {"cache-collision", "cache: cycle count differs", 2},
      {"cache-dirty", "differs: RTL", 3},
      {"cache-evict", "byte at", 3},
      {"cache-protocol", "the manager of the evict port broke the OBI rule \"steady-request\"", 3},
      {"cache-timing", "cache: cycle count differs", 1},
      {"cache-transpose", "cache: computed byte at", 2},
      {"cache-xor", "cache: computed byte at", 1},
      {"core-shift", "core: the value written to", 2},
      {"csram-error", "differs: RTL fails", 1},
      {"csram-hazard", "csram: wait of the access to", 4},
      {"csram-saturation", "csram: computed byte at", 6},
      {"csram-timing", "csram: wait of the access to", 4},
      {"tyrca-assertion", "the Keccak index is out of range", 1},
      {"tyrca-gf", "tyrca: result differs: RTL 0x", 1},
      {"tyrca-keccak", "differs: RTL 0x", 3},
      {"tyrca-protocol", "tyrca: the coprocessor broke the CV-X-IF rule \"result-fields\"", 1},
      {"tyrca-ring", "tyrca: result differs: RTL 0x", 3},
      {"tyrca-timing", "tyrca: cycle count differs: RTL 26, model 25", 1},
      {"vector-overlap", "vector: acceptance differs: RTL accepts, model rejects", 2},
      {"vector-sign", "differs: RTL 0x", 4},
      {"vector-timing", "vector: cycle count differs", 1},
  }));
  CAPTURE(bug);
  verify::Verifier verifier(subject_of("planted/" + bug), 1);
  const verify::Report report = verifier.run(100'000, kEveryDrive);
  REQUIRE_THAT(outcome_of(report), contains(message));
  const verify::Failure shrunk = verifier.shrink(*report.failure, 500s);
  CHECK(shrunk.selection.steps.size() <= most_steps);
  CHECK(outcome_of(verifier.replay(shrunk.selection)) == shrunk.message);
}

TEST_CASE("Verification calls a block hung that is, and checks Mckeycutter's limits") {
  const auto [bug, message] = GENERATE(table<std::string, std::string>({
      {"cache-hang", "cache: the RTL hangs: it has not finished writing back"},
      {"core-hang", "core: the RTL hangs"},
      {"mckeycutter-overflow", "mckeycutter: "},
      {"tyrca-hang", "it accepted the instruction but has given no result"},
  }));
  verify::Subject subject = subject_of("planted/" + bug);
  subject.options.watchdog_cycles = 2000;
  CHECK_THAT(outcome_of(verify::Verifier(subject, 1).run(2000, kEveryDrive)), contains(message));
}

TEST_CASE("Each drive catches a bug that the one before it cannot") {
  const auto [bug, blind, needed] = GENERATE(table<std::string, verify::Drive, verify::Drive>({
      {"tyrca-speculation", Calm, Stalls},
      {"vector-repeat", Calm, Stalls},
      {"tyrca-haste", Stalls, BackToBack},
      {"tyrca-batch", BackToBack, Batches},
  }));
  CAPTURE(bug);
  verify::Verifier verifier(subject_of("planted/" + bug), 1);
  CHECK(outcome_of(verifier.run(2000, {blind})) == "passes");
  // A kill of just the right instruction can take some thousand steps to come.
  CHECK(verifier.run(20'000, {needed}).failure);
}

TEST_CASE("Verification compares the core's counters, which lockstep takes on trust") {
  verify::Verifier verifier(subject_of("planted/core-counter"), 1);
  CHECK(outcome_of(verifier.run(5000, {Stalls})) == "passes");
  CHECK_THAT(outcome_of(verifier.run(5000, {Calm})), contains("core: the value written to"));
}

TEST_CASE("Lockstep that ignores cycles passes late RTL") {
  verify::Subject subject = subject_of(GENERATE("planted/tyrca-timing", "planted/cache-timing"));
  subject.options.compares_cycles = false;
  CHECK(outcome_of(verify::Verifier(subject, 1).run(600, {Calm})) == "passes");
}

TEST_CASE("A seed repeats its run, and stalls only lengthen it") {
  const std::string block = GENERATE("cache", "core", "csram", "tyrca");
  const auto cycles = [&](u32 seed, verify::Drive drive) {
    verify::Selection selection{
        .drive = drive, .stall_seed = seed, .steps = std::vector<std::size_t>(300)};
    std::iota(selection.steps.begin(), selection.steps.end(), 0);
    selection.episode = 1;
    const verify::Report report = verify::Verifier(subject_of(block), 7).replay(selection);
    REQUIRE(outcome_of(report) == "passes");
    return report.cycles;
  };
  CHECK(cycles(1, Stalls) == cycles(1, Stalls));
  CHECK(cycles(1, Stalls) != cycles(2, Stalls));
  CHECK(cycles(1, Stalls) > cycles(1, Calm));
}

}  // namespace
}  // namespace pqvp::test
