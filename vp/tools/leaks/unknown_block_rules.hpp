#pragma once

#include "models/common/leaks/block_rules.hpp"

namespace pqvp::leaks {

// For a user's block that has no rules. Once a secret has gone into it, its results and all that
// its DMA writes are secret, until a reset. Its registers are those of any device: a secret that is
// stored there counts as a leak. It keeps no uninitialised bits, since a copy of some padding
// would then spoil all that the block does afterwards.
class UnknownBlockRules final : public BlockRules {
 public:
  UnknownBlockRules(const BlockType& type, const Context& context)
      : type_(type), shadow_(context.shadow), keeps_bits_(context.is_of_secrets) {}

  bool check_offload(const Offload& offload) override {
    return type_.has_opcode_of(offload.instruction);
  }
  u32 follow_offload(const Offload& offload) override {
    holds_secret_ |= offload.secret_bits_in(operands_read_by(offload.instruction)) != 0;
    return all_if(holds_secret_ && keeps_bits_);
  }
  void follow_dma(Access access, u32 address, u32 size) override {
    if (access == Access::Read) holds_secret_ |= shadow_.load(address, size) != 0;
    if (access == Access::Write) shadow_.mark(address, size, holds_secret_ && keeps_bits_);
  }

 private:
  const BlockType& type_;
  const ShadowMemory& shadow_;
  bool keeps_bits_;
  bool holds_secret_ = false;
};

}  // namespace pqvp::leaks
