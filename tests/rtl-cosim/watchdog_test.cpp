// The watchdog that tells a long instruction from a hang.
#include "rtl-cosim/harness/watchdog.hpp"

#include "tests/rtl-cosim/cache_bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using enum Implementation;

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
