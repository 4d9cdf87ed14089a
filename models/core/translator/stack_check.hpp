#pragma once

#include "models/core/translator/arithmetic.hpp"

// The x86-64 form of an instruction that may lower sp, and of StackMark::note.
namespace pqvp::core {

inline x86::Mem stack_field(std::size_t offset) {
  return context_field(offsetof(Context, hart.stack) + offset, 4);
}

// Jumps to `deeper`, with the instruction's origin in ecx, if sp ends up below the mark.
inline void emit_stack_step(const Instruction& in, const RegisterMap& registers, x86::Assembler& as,
                            const asmjit::Label& deeper) {
  registers.copy_to(x86::ecx, StackMark::origin_of(in));
  emit_arithmetic(in, registers, as);
  as.cmp(registers.read(StackMark::kSp, x86::eax), stack_field(offsetof(StackMark, lowest)));
  as.jb(deeper);
}

// What may come first at `deeper`. Below the limit, it undoes the step and jumps to `slow`.
inline void emit_stack_limit(const RegisterMap& registers, x86::Assembler& as,
                             const asmjit::Label& slow) {
  const asmjit::Label within = as.newLabel();
  as.cmp(registers.read(StackMark::kSp, x86::eax), stack_field(offsetof(StackMark, limit)));
  as.jae(within);
  registers.write(StackMark::kSp, x86::ecx);
  as.jmp(slow);
  as.bind(within);
}

// The code at `deeper`. It goes on at `done`.
inline void emit_stack_mark(const RegisterMap& registers, x86::Assembler& as,
                            const asmjit::Label& done) {
  const x86::Mem lowest = stack_field(offsetof(StackMark, lowest));
  const x86::Gpd sp = registers.read(StackMark::kSp, x86::eax);
  const asmjit::Label counts = as.newLabel();
  as.cmp(x86::ecx, lowest);
  as.jae(counts);
  as.cmp(sp, stack_field(offsetof(StackMark, floor)));
  as.jb(done);
  as.bind(counts);
  as.mov(lowest, sp);
  as.jmp(done);
}

}  // namespace pqvp::core
