#pragma once

#include "models/common/leaks/block_rules.hpp"
#include "vp/platform/block_set.hpp"

namespace pqvp::leaks {

// A block with its rules, and what the checks must know of it even if the rules cannot tell: what
// it holds, and where that has come from.
class FollowedBlock {
 public:
  FollowedBlock(const BlockInstance& instance, const Context& context);

  const BlockInstance& instance() const { return instance_; }
  void reset();

  // These are those of BlockRules. They leave the result's origin in ShadowMemory::origin().
  bool check_offload(const Offload& offload);
  bool check_store(u32 address, Value data);
  u32 follow_offload(const Offload& offload);
  void follow_store(u32 address, u32 size, Value data);
  u32 follow_load(u32 address, u32 size);
  void host_wrote(u32 address, u32 size) const { rules_->host_wrote(address, size); }
  // `writers` is null unless wiping is checked.
  void follow_dma(Access access, u32 address, u32 size, Writers* writers);

  // The current instruction is for the block, and gives it that many secret bits.
  void addressed(u64 secret_bits);

  std::vector<HeldSecret> held_secrets() const;

 private:
  std::unique_ptr<BlockRules> make_rules() const;
  // Unless the rules follow origins, adds that of all that the block was given to the current one.
  void recall_origin() const;
  void remember_origin();
  bool is_invented() const;

  const BlockInstance& instance_;
  Context context_;
  std::unique_ptr<BlockRules> rules_ = make_rules();
  bool follows_origins_ = dynamic_cast<const OriginRules*>(rules_.get()) != nullptr;
  u32 job_starter_ = 0;  // The last instruction that found the block idle.
  bool has_been_idle_ = false;
  HeldSecret given_{"all it was given"};
};

}  // namespace pqvp::leaks
