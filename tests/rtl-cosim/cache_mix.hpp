#pragma once

#include <set>

#include "tests/rtl-cosim/cache_bench.hpp"
#include "tests/rtl-cosim/cache_oracle.hpp"

namespace pqvp::test {

// Seeded random traffic for a cache, and the flat memory that says what it should do. Where a bench
// departs from that, it throws Mismatch.
class CacheMix {
 public:
  CacheMix(const Settings& settings, u32 seed);

  // Gives the bench the random contents that the flat memory starts with.
  void fill(CacheBench& bench);
  // Lets a rejection take cycles, which is an error without stalls.
  void allow_stalls() { stalled_ = true; }
  // Returns the cycles of each transaction.
  std::vector<u64> run(CacheBench& bench, unsigned transactions);
  void check_all_of_ram(CacheBench& bench) const;
  // Whether each of the 14 instructions has been both accepted and rejected.
  bool covered_every_instruction() const { return outcomes_.size() == 2 * 14; }

  // For a bench that works on pins.
  u32 random_address();
  OffloadRequest random_request();
  CacheOracle& oracle() { return oracle_; }
  RamView flat() { return {kRamBase, flat_}; }

 private:
  u32 random_line();
  u32 random_partner(u32 address);
  u32 random_line_count(bool for_arrays);
  u64 access(CacheBench& bench);
  u64 instruction(CacheBench& bench);
  u64 write_back(CacheBench& bench);
  void debug_access(CacheBench& bench);

  cache::Config config_;
  Dice random_;
  std::vector<u8> flat_;
  CacheOracle oracle_;
  bool stalled_ = false;
  u32 recent_line_ = kRamBase;
  std::set<std::pair<u32, bool>> outcomes_;
};

}  // namespace pqvp::test
