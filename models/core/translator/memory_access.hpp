#pragma once

#include "models/core/translator/access_groups.hpp"
#include "models/core/translator/register_map.hpp"

namespace pqvp::core {

// Emits loads and stores, and the tests that let them go straight to a window.
class AccessEmitter {
 public:
  AccessEmitter(const Context& context, const RegisterMap& registers, x86::Assembler& as)
      : context_(context), registers_(registers), as_(as) {}

  // Jumps to `otherwise` unless the whole group is aligned, in the main window and free of stalls.
  void emit_test(const AccessGroup& group, u8 base, const asmjit::Label& otherwise) const;
  // Does the access and jumps to `done` if it is aligned and in another window that is idle.
  // `cycles_to_come` is what the superblock has already charged for the time after the request.
  void emit_other_windows(const Instruction& in, i64 cycles_to_come,
                          const asmjit::Label& done) const;
  // Emits the arguments for call_memory().
  void emit_arguments(const Instruction& in, i64 cycles_to_come) const;
  // The access itself, which must lie in the main window.
  void emit_transfer(const Instruction& in) const;

 private:
  void emit_access_when_idle(const Window& window, const Instruction& in, i64 cycles_to_come,
                             const asmjit::Label& done) const;
  // `place` may use eax, but not ecx.
  void emit_move(const Instruction& in, const x86::Mem& place) const;
  void emit_sum(const x86::Gpd& result, u8 base, u32 offset) const;
  void emit_window_test(const AccessGroup& group, u8 base, const asmjit::Label& otherwise) const;
  void emit_permission_tests(const AccessGroup& group, u8 base,
                             const asmjit::Label& otherwise) const;

  const Context& context_;
  const RegisterMap& registers_;
  x86::Assembler& as_;
};

}  // namespace pqvp::core
