#pragma once

#include "tests/rtl-cosim/cache_bench.hpp"
#include "tests/rtl-cosim/cache_oracle.hpp"

namespace pqvp::test {

// An episode of the cache's stimulus, and the flat memory that says what it should do. That checks
// the model, which `pqvp verify` takes on trust. Where a bench departs from it, it throws Mismatch.
class FlatCache {
 public:
  FlatCache(const Settings& settings, u32 seed);

  // Its RAM has the flat memory's contents.
  std::unique_ptr<CacheBench> make_bench(Implementation implementation);
  // Plays the next steps, with debug accesses in between. Returns the cycles of each step.
  std::vector<u64> play(CacheBench& bench, std::size_t steps);
  void check_all_of_ram(CacheBench& bench) const;

  const Sequence episode;
  std::vector<u8> bytes;
  const RamView memory{episode.ram.base, bytes};
  CacheOracle oracle{cache::Config(episode.settings), memory};

 private:
  u64 access(CacheBench& bench, const step::Transfer& step);
  void debug_access(CacheBench& bench, u32 address);

  Dice dice_;
  std::size_t played_ = 0;
};

}  // namespace pqvp::test
