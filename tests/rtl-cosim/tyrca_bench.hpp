#pragma once

#include <pqvp/encodings/tyrca.h>

#include "rtl-cosim/harness/implementation.hpp"
#include "tests/rtl-cosim/bench_support.hpp"

namespace pqvp::test {

inline constexpr u32 kKeccakWords = 50;

constexpr u32 encode(u32 unit, u32 operation, u32 rd = 10) {
  return operation << 25 | 12U << 20 | 11U << 15 | unit << 12 | rd << 7 | TYRCA_OPCODE;
}

// One implementation of TYRCA, driven through its link.
class TyrcaBench {
 public:
  explicit TyrcaBench(Implementation implementation, std::string_view plugin = "tyrca",
                      const CosimOptions& options = {});

  Block& block() { return *block_; }
  OffloadResponse offload(const OffloadRequest& request);
  OffloadResponse offload(u32 unit, u32 operation, u32 rs1 = 0, u32 rs2 = 0);

  u32 ring(u32 operation, u32 rs1 = 0, u32 rs2 = 0);
  u32 gf(u32 operation, u32 rs1, u32 rs2);
  u32 keccak(u32 operation, u32 rs1 = 0, u32 rs2 = 0);
  u32 state(u32 operation, u32 rs1 = 0, u32 rs2 = 0);

  // Words from the lowest up.
  std::array<u32, 4> ring_product(u64 a, u64 b);

 private:
  std::unique_ptr<Block> block_;
};

}  // namespace pqvp::test
