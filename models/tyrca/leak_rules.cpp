#include <pqvp/encodings/tyrca.h>

#include "models/tyrca/instructions.hpp"

#include <utility>
#include "models/common/leaks/block_rules.hpp"
#include "models/tyrca/tyrca.hpp"

namespace pqvp::leaks {
namespace {

u32 unit_of(const Offload& offload) { return bits(offload.instruction, 14, 12); }
u32 operation_of(const Offload& offload) { return bits(offload.instruction, 31, 25); }

Value masked(Value value, u32 mask) { return {value.word & mask, value.secret & mask}; }

u32 follow_field(u32 operation, Value a, Value b) {
  const auto digit_product = [&](u32 digit) {
    const Value shifted{a.word >> 2 * digit, a.secret >> 2 * digit};
    return static_cast<u32>(of_carryless_product(masked(shifted, 3), masked(b, 0x7f)));
  };
  // Each step clears the bits from `high` to `low`, and leaves those above them.
  const auto reduction = [&](u32 high, u32 low) {
    const u32 cleared = (2U << high) - (1U << low);
    const u32 reached = all_if(((a.secret & cleared) | (b.secret & 0xff)) != 0);
    return (a.secret & 0xffff & ~cleared) | (reached & ((1U << low) - 1));
  };
  switch (operation) {
    case TYRCA_GF_CLMUL0: return digit_product(0);
    case TYRCA_GF_CLMUL1: return digit_product(1);
    case TYRCA_GF_CLMUL2: return digit_product(2);
    case TYRCA_GF_CLMUL3: return digit_product(3);
    case TYRCA_GF_REDUCE_HIGH: return reduction(15, 13);
    case TYRCA_GF_REDUCE_MIDDLE: return reduction(12, 10);
    default: return reduction(9, 8);
  }
}

class TyrcaRules final : public BlockRules {
 public:
  explicit TyrcaRules(Reporter& findings) : findings_(findings) {}

  bool check_offload(const Offload& offload) override {
    if (!tyrca::operands_read(offload.instruction)) return false;
    if (unit_of(offload) == TYRCA_UNIT_KECCAK && operation_of(offload) != TYRCA_KECCAK_PERMUTE) {
      findings_.require_public(offload.a.secret, "Keccak index");
    }
    return true;
  }

  u32 follow_offload(const Offload& offload) override {
    const u32 operation = operation_of(offload);
    switch (unit_of(offload)) {
      case TYRCA_UNIT_RING: return follow_ring(operation, of_anything(offload.a, offload.b));
      case TYRCA_UNIT_GF: return follow_field(operation, offload.a, offload.b);
      default: return follow_keccak(operation, offload.a, offload.b.secret);
    }
  }

 private:
  u32 follow_ring(u32 operation, u32 operands) {
    switch (operation) {
      case TYRCA_RING_LOW: return t_ = u_ = operands;
      case TYRCA_RING_HIGH:
        t_ |= operands;
        u_ |= operands;
        return high_halves_ = operands;
      case TYRCA_RING_MIDDLE: {
        const u32 product = operands | high_halves_;
        return product | std::exchange(t_, product | u_);
      }
      default: return t_;
    }
  }

  u32 follow_keccak(u32 operation, Value index, u32 word) {
    if (operation == TYRCA_KECCAK_PERMUTE) {
      keccak_.fill(all_if(std::ranges::max(keccak_) != 0));
      return 0;
    }
    if (operation == TYRCA_KECCAK_WRITE) keccak_[index.word] = word;
    return keccak_[index.word] | all_if(index.secret != 0);
  }

  Reporter& findings_;
  // The hidden words, as docs/reference/blocks/tyrca.md names them.
  u32 t_ = 0;
  u32 u_ = 0;
  u32 high_halves_ = 0;
  std::array<u32, 50> keccak_{};
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::tyrca {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::TyrcaRules>(context.findings);
}

}  // namespace pqvp::tyrca
