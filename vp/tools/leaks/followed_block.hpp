#pragma once

#include "models/common/leaks/block_rules.hpp"
#include "vp/platform/block_set.hpp"

namespace pqvp::leaks {

// A block with its rules, and what --check-wiping must know of it even if the rules cannot tell.
class FollowedBlock {
 public:
  FollowedBlock(const BlockInstance& instance, const Context& context);

  const BlockInstance& instance() const { return instance_; }
  BlockRules& rules() const { return *rules_; }
  void reset();

  // The current instruction is for the block, and gives it that many secret bits.
  void addressed(u64 secret_bits);
  // `writers` is null unless wiping is checked.
  void follow_dma(Access access, u32 address, u32 size, Writers* writers);

  std::vector<HeldSecret> held_secrets() const;

 private:
  std::unique_ptr<BlockRules> make_rules() const;

  const BlockInstance& instance_;
  Context context_;
  std::unique_ptr<BlockRules> rules_ = make_rules();
  u32 job_starter_ = 0;  // The last instruction that found the block idle.
  bool has_been_idle_ = false;
  HeldSecret given_{"all it was given"};
};

}  // namespace pqvp::leaks
