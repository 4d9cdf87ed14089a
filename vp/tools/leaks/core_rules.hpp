#pragma once

#include <deque>

#include "models/core/hart/observer.hpp"
#include "vp/tools/leaks/findings.hpp"
#include "vp/tools/leaks/followed_block.hpp"
#include "vp/tools/leaks/quick_rules.hpp"

namespace pqvp::leaks {

// Tracks one plane's bits through the hart, and passes each block's accesses and instructions to
// its rules. An instruction is checked before it runs, so one that traps is checked too.
class CoreRules final : public core::Observer {
 public:
  CoreRules(const ToolContext& context, QuickRules& quick, Plane& plane,
            const Witnesses& witnesses);

  const Places<Leak>& findings() const { return findings_.places(); }
  // A running total: a byte that is marked twice counts twice.
  u64 bytes_marked_secret() const { return bytes_marked_secret_; }
  // Marks bytes that the host has written as public.
  void host_wrote(u32 address, u32 size);
  const std::deque<FollowedBlock>& blocks() const { return blocks_; }

  bool before(const core::Instruction& in) override;
  void accessed(Access access, u32 address, u32 size, u32 value) override;
  void retired(const core::Instruction& in, u32 pc) override;
  void trapped(const core::Trap& trap) override;

 private:
  // A register as the current instruction has read it.
  struct Operand : Value {
    Origin origin = kNoOrigin;
  };

  void add_rules(const BlockInstance& instance, const ToolContext& context);
  bool is_of_secrets() const { return plane_.subject == Plane::Subject::Secrets; }
  Operand read(u8 reg) const {
    return {{state_.x[reg], plane_.registers[reg].secret}, plane_.registers[reg].origin};
  }
  Value address() const { return {a_.word + in_.imm, of_sum(a_, {in_.imm})}; }
  u32 computed(Value a, Value b) const;
  Tracked computed_from_registers() const;
  void require_public(Tracked value, std::string_view what);

  void check();
  void check_store();
  void check_device_store(u32 address, Value data);
  u8 operands_of(u32 encoding);
  void check_offload();
  Tracked follow_offload() const;
  void mark(u32 pc);
  Tracked follow_csr(u32 pc);

  core::Core& core_;
  const core::HartState& state_;
  QuickRules& quick_;
  Plane& plane_;
  const ShadowMemory& shadow_;
  Writers* writers_;  // Null unless wiping is checked in this plane.
  Findings findings_;
  Console& console_;
  std::vector<AddressRange> outputs_;  // The devices whose first register is meant to show data.
  std::deque<FollowedBlock> blocks_;
  std::vector<FollowedBlock*> coprocessors_;  // Those of them that take instructions.

  std::array<Tracked, 4> trap_csrs_{};  // mscratch, mepc, mcause and mtval, which only hold data.
  u64 bytes_marked_secret_ = 0;
  std::array<std::pair<u32, u8>, 1021> recent_operands_{};  // What operands_read_by has answered.

  // The current instruction and its operands.
  core::Instruction in_;
  Operand a_;
  Operand b_;
  Operand loaded_;
  Offload offload_{};
  FollowedBlock* offloaded_to_ = nullptr;
  FollowedBlock* stored_to_ = nullptr;
};

}  // namespace pqvp::leaks
