#include "tests/rtl-cosim/tyrca_bench.hpp"

namespace pqvp::test {

TyrcaBench::TyrcaBench(Implementation implementation, std::string_view plugin,
                       const CosimOptions& options) {
  const BlockType& type = *find_block_type("tyrca");
  block_ = make_block(type, default_settings(type.settings), implementation, plugin_path(plugin),
                      options);
}

OffloadResponse TyrcaBench::offload(const OffloadRequest& request) {
  return block_->offload_target()->offload(request);
}

OffloadResponse TyrcaBench::offload(u32 unit, u32 operation, u32 rs1, u32 rs2) {
  return offload({encode(unit, operation), {rs1, rs2, 0}});
}

u32 TyrcaBench::ring(u32 operation, u32 rs1, u32 rs2) {
  return offload(TYRCA_UNIT_RING, operation, rs1, rs2).result;
}

u32 TyrcaBench::gf(u32 operation, u32 rs1, u32 rs2) {
  return offload(TYRCA_UNIT_GF, operation, rs1, rs2).result;
}

u32 TyrcaBench::keccak(u32 operation, u32 rs1, u32 rs2) {
  return offload(TYRCA_UNIT_KECCAK, operation, rs1, rs2).result;
}

u32 TyrcaBench::state(u32 operation, u32 rs1, u32 rs2) {
  return offload(TYRCA_UNIT_STATE, operation, rs1, rs2).result;
}

std::array<u32, 4> TyrcaBench::ring_product(u64 a, u64 b) {
  std::array<u32, 4> c{};
  c[0] = ring(TYRCA_RING_LOW, static_cast<u32>(a), static_cast<u32>(b));
  c[3] = ring(TYRCA_RING_HIGH, static_cast<u32>(a >> 32), static_cast<u32>(b >> 32));
  c[1] = ring(TYRCA_RING_MIDDLE, static_cast<u32>(a), static_cast<u32>(b));
  c[2] = ring(TYRCA_RING_FINISH);
  return c;
}

}  // namespace pqvp::test
