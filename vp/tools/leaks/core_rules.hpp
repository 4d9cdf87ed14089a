#pragma once

#include <deque>

#include "models/core/hart/observer.hpp"
#include "vp/tools/leaks/findings.hpp"
#include "vp/tools/leaks/followed_block.hpp"
#include "vp/tools/leaks/quick_rules.hpp"

namespace pqvp::leaks {

// Tracks secrets through the hart, and passes each block's accesses and instructions to its rules.
// An instruction is checked before it runs, so one that traps is checked too.
class CoreRules final : public core::Observer {
 public:
  CoreRules(const ToolContext& context, ShadowMemory& shadow, Findings& findings);

  core::Shadow& quick_rules() { return quick_; }
  // A running total: a byte that is marked twice counts twice.
  u64 bytes_marked_secret() const { return bytes_marked_secret_; }
  // Marks bytes that the host has written as public.
  void host_wrote(u32 address, u32 size);

  // These are for --check-wiping.
  const Writers& writers() const { return quick_.traces->writers; }
  const Stacks& stacks() const { return quick_.traces->stacks; }
  const std::deque<FollowedBlock>& blocks() const { return blocks_; }
  bool is_ending_region() const { return core::ends_region(in_); }

  bool before(const core::Instruction& in) override;
  void accessed(Access access, u32 address, u32 size, u32 value) override;
  void retired(const core::Instruction& in, u32 pc) override;
  void trapped(const core::Trap& trap) override;

 private:
  void add_rules(const BlockInstance& instance, const ToolContext& context);
  Value read(u8 reg) const { return {state_.x[reg], quick_.registers[reg]}; }
  Value address() const { return {a_.word + in_.imm, of_sum(a_, {in_.imm})}; }
  u32 computed(Value a, Value b) const;
  u32 computed_from_registers() const;

  void check();
  void check_store();
  void check_device_store(u32 address, Value data);
  void check_offload();
  u32 follow_offload() const;
  void follow_stack(const core::Instruction& in);
  bool is_completed_by_next(const core::Instruction& in) const;
  void mark();
  u32 follow_csr(u32 pc);

  core::Core& core_;
  const core::HartState& state_;
  const ShadowMemory& shadow_;
  Findings& findings_;
  Console& console_;
  std::vector<AddressRange> outputs_;  // The devices whose first register is meant to show data.
  std::deque<FollowedBlock> blocks_;

  QuickRules quick_{shadow_};
  std::array<u32, 4> trap_csrs_{};  // mscratch, mepc, mcause and mtval, which only hold data.
  u64 bytes_marked_secret_ = 0;

  // The current instruction and its operands.
  core::Instruction in_;
  Value a_;
  Value b_;
  Value loaded_;
  Offload offload_{};
  BlockRules* offloaded_to_ = nullptr;
  BlockRules* stored_to_ = nullptr;
};

}  // namespace pqvp::leaks
