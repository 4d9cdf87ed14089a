#include "vp/tools/leaks/followed_block.hpp"

#include "vp/tools/leaks/unknown_block_rules.hpp"

namespace pqvp::leaks {

FollowedBlock::FollowedBlock(const BlockInstance& instance, const Context& context)
    : instance_(instance), context_(context) {}

std::unique_ptr<BlockRules> FollowedBlock::make_rules() const {
  const BlockType& type = *instance_.type;
  if (type.make_leak_rules) return type.make_leak_rules(context_);
  return std::make_unique<UnknownBlockRules>(type, context_);
}

void FollowedBlock::reset() {
  if (!instance_.reset_state) return;
  const std::unique_ptr<BlockRules> old = std::exchange(rules_, make_rules());
  given_.bits = 0;
  auto* const fresh = dynamic_cast<WipingRules*>(rules_.get());
  const auto* const before = dynamic_cast<const WipingRules*>(old.get());
  if (fresh != nullptr && before != nullptr) fresh->keep_over_reset(*before);
}

void FollowedBlock::addressed(u64 secret_bits) {
  // RTL without busy_o always counts as busy, so then any instruction may have started a job.
  const bool is_idle = !instance_.block->busy();
  has_been_idle_ |= is_idle;
  if (is_idle || !has_been_idle_) job_starter_ = context_.shadow.writer();
  given_.add(secret_bits, context_.shadow.writer());
}

void FollowedBlock::follow_dma(Access access, u32 address, u32 size, Writers* writers) {
  if (writers == nullptr) return rules_->follow_dma(access, address, size);
  const u32 running = std::exchange(writers->current, job_starter_);
  rules_->follow_dma(access, address, size);
  if (access == Access::Write) {
    writers->note(address, size);
  } else {
    given_.add(context_.shadow.count(address, size), job_starter_);
  }
  writers->current = running;
}

std::vector<HeldSecret> FollowedBlock::held_secrets() const {
  const auto* const knowing = dynamic_cast<const WipingRules*>(rules_.get());
  return knowing != nullptr ? knowing->held_secrets() : std::vector{given_};
}

}  // namespace pqvp::leaks
