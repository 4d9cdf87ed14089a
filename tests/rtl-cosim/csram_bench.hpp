#pragma once

#include <optional>

#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/rtl-cosim/csram_oracle.hpp"

namespace pqvp::test {

// One implementation of the C-SRAM, driven through its link with the oracle beside it. A call
// throws Mismatch if the data or an error's cause is not the oracle's.
class CsramBench {
 public:
  using Wait = std::optional<u32>;

  explicit CsramBench(Implementation implementation, u32 size = 1024,
                      std::string_view plugin = "csram", const CosimOptions& options = {});

  Block& block() { return *block_; }
  MemoryTarget& link() { return *block_->memory_target(); }
  u32 lines() const { return static_cast<u32>(oracle_.memory.size()) / kCsramLine; }

  // Each is requested in `cycle`, which then moves on to the one after the grant.
  Wait transfer(Access access, u32 address, u32 bytes = 4, u32 value = 0);
  Wait issue(const CsramInstruction& instruction);

  // An episode of its stimulus, with debug accesses in between. Returns the wait of each access.
  std::vector<Wait> play(u32 seed);

  // These take no time.
  void write(u32 offset, std::vector<u8> bytes);
  void check(u32 offset, u32 bytes);
  void check_state();
  void load_state(std::span<const u32> state);

  u64 cycle = 0;

 private:
  CsramOracle oracle_;
  std::unique_ptr<Block> block_;
};

}  // namespace pqvp::test
