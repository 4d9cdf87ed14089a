#pragma once

#include <vector>

#include "models/cache/config.hpp"
#include "models/common/memory.hpp"
#include "models/common/offload.hpp"

namespace pqvp::test {

// The cache's instructions on flat memory, straight from docs/reference/blocks/cache.md: no lines,
// steps or cycles.
class CacheOracle {
 public:
  CacheOracle(const cache::Config& config, RamView ram) : config_(config), ram_(ram) {}

  // The response, with zero for its cycles.
  OffloadResponse execute(const OffloadRequest& request);

 private:
  struct Extent {
    u32 address;
    u32 lines;
  };

  OffloadResponse on_lines(u32 operation, u32 a, u32 b, u32 d, u32 n);
  OffloadResponse on_arrays(u32 operation, u32 a, u32 b, u32 d, u32 n);
  OffloadResponse describe(u32 question) const;
  bool allowed(Extent destination, const std::vector<Extent>& sources, bool may_be_same) const;
  bool in_ram(Extent extent) const;

  u32 stride(u32 n) const;
  u32 number_bits() const { return m_ <= 8 ? 8 : m_ <= 16 ? 16 : 32; }
  u32 element(u32 array, u32 n, u32 i) const;
  void set_element(u32 array, u32 n, u32 i, u32 value);
  u32 field_product(u32 a, u32 b) const;

  cache::Config config_;
  RamView ram_;
  u32 m_ = 1;
  u32 polynomial_ = 1;
};

}  // namespace pqvp::test
