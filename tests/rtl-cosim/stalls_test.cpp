// Seeded stalls on the blocks' ports, and the watchdog that tells a stall from a hang.
#include <numeric>

#include "rtl-cosim/harness/watchdog.hpp"
#include "tests/rtl-cosim/cache_mix.hpp"
#include "tests/rtl-cosim/tyrca_bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using enum Implementation;

CosimOptions stalling(u32 seed) { return {.stall_seed = seed, .compares_cycles = false}; }

std::vector<u64> run_tyrca(const CosimOptions& options, std::string_view plugin = "tyrca") {
  TyrcaBench bench(Lockstep, plugin, options);
  Dice random(1);
  std::vector<u64> cycles(5000);
  for (u64& each : cycles) each = bench.offload(random_request(random)).cycles;
  bench.block().finish();
  return cycles;
}

std::vector<u64> run_cache(const CosimOptions& options, std::string_view plugin = "cache") {
  const Settings settings = small_cache({{"overlap_write_back", options.stall_seed == 2U}});
  CacheBench bench(Lockstep, settings, plugin, options);
  CacheMix mix(settings, 1);
  if (options.stall_seed) mix.allow_stalls();
  mix.fill(bench);
  std::vector<u64> cycles = mix.run(bench, 600);
  bench.block().finish();
  mix.check_all_of_ram(bench);
  return cycles;
}

u64 total(const std::vector<u64>& cycles) { return std::reduce(cycles.begin(), cycles.end()); }

TEST_CASE("Stalls change only the cycles, and repeat for a seed") {
  const bool is_cache = GENERATE(false, true);
  const auto run = [&](const CosimOptions& options) {
    return is_cache ? run_cache(options) : run_tyrca(options);
  };
  const std::vector<u64> first = run(stalling(1));
  CHECK(total(first) > total(run({})));
  CHECK(run(stalling(1)) == first);
  CHECK(run(stalling(2)) != first);
  CHECK(run(stalling(3)) != first);
}

TEST_CASE("Stalls catch execution before the commit") {
  CHECK_THAT(mismatch_from([] { run_tyrca(stalling(1), "planted/tyrca-speculation"); }),
             contains("tyrca: result differs"));
}

TEST_CASE("Lockstep that ignores cycles passes late RTL, and still catches wrong RTL") {
  const CosimOptions untimed{.compares_cycles = false};
  CHECK_NOTHROW(run_tyrca(untimed, "planted/tyrca-timing"));
  CHECK_NOTHROW(run_cache(untimed, "planted/cache-timing"));
  CHECK_THROWS_AS(run_tyrca(untimed, "planted/tyrca-ring"), Mismatch);
  CHECK_THROWS_AS(run_cache(untimed, "planted/cache-xor"), Mismatch);
}

TEST_CASE("Progress puts the watchdog off only as often as the work has steps") {
  Watchdog watchdog(CosimOptions().watchdog_cycles, 50, 2);
  u64 cycles = 1;
  for (; !watchdog.expires(); ++cycles) {
    if (cycles % 1000 == 0) watchdog.saw_progress();
  }
  CHECK(cycles == 2000 + CosimOptions().watchdog_cycles + 50);
}

TEST_CASE("A cache that refills for ever counts as hung") {
  CacheBench bench(Rtl, small_cache(), "planted/cache-livelock");
  const bool is_access = GENERATE(false, true);
  const std::string message = mismatch_from(
      [&] { is_access ? bench.load(0) : bench.on_lines(CACHE_CXOR, 256, 0, 128, 4); });
  REQUIRE_THAT(message, contains("cache: the RTL hangs"));
  CHECK(std::stoull(message.substr(message.find("after ") + 6)) <
        2 * CosimOptions().watchdog_cycles);
}

TEST_CASE("The watchdog lets a long instruction finish that shows no progress") {
  const Settings settings = small_cache({{"lines_per_partition", 1024}});
  CacheBench bench(Lockstep, settings);
  bench.configure(32, 0x8d);
  // The second time, every line hits. The operands share no bit lines.
  const auto multiply = [&] {
    return bench.on_arrays(CACHE_BA_GFMUL, 32768 + 32, 0, 16384 + 16, 24);
  };
  multiply();
  CHECK(multiply() > CosimOptions().watchdog_cycles);
}

}  // namespace
}  // namespace pqvp::test
