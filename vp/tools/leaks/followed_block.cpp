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
  if (std::ranges::none_of(held_secrets(), &HeldSecret::bits)) given_.origin = kNoOrigin;
}

void FollowedBlock::recall_origin() const {
  if (!follows_origins_) context_.shadow.add_origin(given_.origin);
}

void FollowedBlock::remember_origin() {
  if (follows_origins_) return;
  recall_origin();
  given_.origin = context_.shadow.origin();
}

// A user's rules may call a result secret although no secret went in, as for a store of keys. That
// does not make it uninitialised.
bool FollowedBlock::is_invented() const {
  return !context_.is_of_secrets && !follows_origins_ && given_.origin == kNoOrigin;
}

bool FollowedBlock::check_offload(const Offload& offload) {
  const Origin operands = context_.shadow.origin();
  recall_origin();
  const bool is_its_own = rules_->check_offload(offload);
  if (!is_its_own) context_.shadow.set_origin(operands);
  return is_its_own;
}

bool FollowedBlock::check_store(u32 address, Value data) {
  recall_origin();
  return rules_->check_store(address, data);
}

u32 FollowedBlock::follow_offload(const Offload& offload) {
  recall_origin();
  const u32 secret = rules_->follow_offload(offload);
  remember_origin();
  return is_invented() ? 0 : secret;
}

void FollowedBlock::follow_store(u32 address, u32 size, Value data) {
  recall_origin();
  rules_->follow_store(address, size, data);
  remember_origin();
}

u32 FollowedBlock::follow_load(u32 address, u32 size) {
  const u32 secret = rules_->follow_load(address, size);
  if (secret == 0 || is_invented()) return 0;
  recall_origin();
  return secret;
}

void FollowedBlock::addressed(u64 secret_bits) {
  // RTL without busy_o always counts as busy, so then any instruction may have started a job.
  const bool is_idle = !instance_.block->busy();
  has_been_idle_ |= is_idle;
  if (is_idle || !has_been_idle_) job_starter_ = context_.shadow.writer();
  given_.add(secret_bits, context_.shadow.writer());
  remember_origin();
}

// A transfer may come in the middle of an instruction, whose writer and origin must outlast it.
void FollowedBlock::follow_dma(Access access, u32 address, u32 size, Writers* writers) {
  const ShadowMemory& shadow = context_.shadow;
  const Origin running_origin = shadow.origin();
  const u32 running = writers != nullptr ? std::exchange(writers->current, job_starter_) : 0;
  shadow.set_origin(kNoOrigin);
  if (access == Access::Read && !follows_origins_) shadow.note_read(address, size);
  remember_origin();
  // Rules that say nothing of a write still leave its bytes initialised.
  const bool initialises = access == Access::Write && !context_.is_of_secrets;
  if (initialises) shadow.mark(address, size, false);
  rules_->follow_dma(access, address, size);
  if (initialises && is_invented()) shadow.mark(address, size, false);
  if (access == Access::Write && !follows_origins_) shadow.note_write(address, size);
  if (writers != nullptr) {
    access == Access::Write ? writers->note(address, size)
                            : given_.add(shadow.count(address, size), job_starter_);
    writers->current = running;
  }
  shadow.set_origin(running_origin);
}

std::vector<HeldSecret> FollowedBlock::held_secrets() const {
  const auto* const knowing = dynamic_cast<const WipingRules*>(rules_.get());
  std::vector<HeldSecret> held = knowing != nullptr ? knowing->held_secrets() : std::vector{given_};
  for (HeldSecret& part : held) {
    if (!follows_origins_) part.origin = given_.origin;
  }
  return held;
}

}  // namespace pqvp::leaks
