#pragma once

#include "models/core/translator/access_groups.hpp"
#include "models/core/translator/emitter.hpp"
#include "models/core/translator/register_map.hpp"

namespace pqvp::core {

// How far kOriginRegister points past the main window's origin. Halfway to the permissions, it
// reaches both with a 32-bit displacement. 0 if they are too far apart for that.
i64 origin_bias(const Window& ram);

// Emits loads, stores and atomics, and the tests that let them go straight to a window.
class AccessEmitter {
 public:
  AccessEmitter(const RegisterMap& registers, Emitter& out)
      : context_(out.context), registers_(registers), as_(out.as) {}

  // Puts rs1 plus the offset in eax.
  void emit_address(const Instruction& in) const { emit_sum(in.rs1, in.imm); }
  // Jumps to `otherwise` unless the whole group is aligned, in the main window and free of stalls.
  void emit_test(const AccessGroup& group, u8 base, const asmjit::Label& otherwise) const;
  // The same for an access by itself, which then follows for certain. A store may make its line
  // dirty.
  void emit_test(const Instruction& in, const asmjit::Label& otherwise) const;
  // Jumps to `within_word` unless the access crosses a word boundary.
  void emit_split_test(const Instruction& in, const asmjit::Label& within_word) const;
  // The access itself, which must lie in the main window. Only an sc.w that fails jumps.
  void emit_transfer(const Instruction& in, const asmjit::Label& otherwise) const;
  // Does the access if it is aligned and in the window of the step's habit, and that is idle.
  void emit_in_other_window(const Step& step, const asmjit::Label& otherwise) const;

 private:
  void emit_sum(u8 base, u32 offset) const;
  void emit_bounds_test(const AccessGroup& group, u8 base, const AddressRange& memory,
                        const asmjit::Label& otherwise) const;
  void emit_permission_tests(const AccessGroup& group, u8 base,
                             const asmjit::Label& otherwise) const;
  void emit_guard_tests(const AccessGroup& group, u8 base, const asmjit::Label& otherwise) const;
  // `place` may use eax, but not ecx.
  void emit_move(const Instruction& in, const x86::Mem& place) const;
  void emit_atomic(const Instruction& in, const asmjit::Label& otherwise) const;
  x86::Mem permission_of_line() const;
  x86::Mem in_main_window(const x86::Gpd& base, u32 offset, u32 size) const;

  const Context& context_;
  const Window& ram_ = context_.windows.ram();
  const RegisterMap& registers_;
  x86::Assembler& as_;
};

}  // namespace pqvp::core
