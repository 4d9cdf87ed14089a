#pragma once

#include "models/core/translator/access_groups.hpp"
#include "models/core/translator/register_map.hpp"

namespace pqvp::core {

// Emits loads and stores, and the tests that let them go straight to the window.
class AccessEmitter {
 public:
  AccessEmitter(const HartState& state, const RegisterMap& registers, x86::Assembler& as)
      : state_(state), registers_(registers), as_(as) {}

  // Jumps to `otherwise` unless the whole group is aligned, in the window and free of stalls.
  void emit_test(const AccessGroup& group, u8 base, const asmjit::Label& otherwise) const;
  // Leaves the address in eax and the size in ecx.
  void emit_arguments(const Instruction& in) const;
  // The access itself, which must lie in the window.
  void emit_transfer(const Instruction& in) const;

 private:
  void emit_sum(const x86::Gpd& result, u8 base, u32 offset) const;
  void emit_window_test(const AccessGroup& group, u8 base, const asmjit::Label& otherwise) const;
  void emit_permit_tests(const AccessGroup& group, u8 base, const asmjit::Label& otherwise) const;

  const HartState& state_;
  const RegisterMap& registers_;
  x86::Assembler& as_;
};

}  // namespace pqvp::core
