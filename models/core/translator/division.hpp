#pragma once

#include "models/core/translator/emitter.hpp"
#include "models/core/translator/register_map.hpp"

// The x86-64 form of a division or a remainder, and of Timing::divide_stall.
namespace pqvp::core {

inline bool can_emit_division() { return host_features().hasLZCNT(); }

// Jumps to `otherwise` for the divisors on which the host would trap.
inline void emit_division(const Step& step, const asmjit::Label& otherwise,
                          const RegisterMap& registers, Emitter& out) {
  x86::Assembler& as = out.as;
  const Instruction& in = step.in;
  const bool is_signed = is_signed_divide(in.row());
  registers.copy_to(x86::ecx, in.rs2);
  if (is_signed) {
    as.lea(x86::eax, x86::ptr(x86::rcx, 1));
    as.cmp(x86::eax, 1);
    as.jbe(otherwise);
  } else {
    as.test(x86::ecx, x86::ecx);
    as.jz(otherwise);
  }
  registers.copy_to(x86::eax, in.rs1);
  as.push(x86::rdx);

  if (out.context.hart.timing.divide_stall(false, 0) != 0) {
    as.mov(x86::edx, x86::ecx);
    if (is_signed) {
      // A negative divisor counts its leading ones after the first.
      const asmjit::Label is_positive = as.newLabel();
      as.test(x86::edx, x86::edx);
      as.short_().jns(is_positive);
      as.not_(x86::edx);
      as.add(x86::edx, x86::edx);
      as.bind(is_positive);
    }
    as.lzcnt(x86::edx, x86::edx);
    if (out.context.retimer != nullptr) {
      if (step.stall_bit != 0) as.shl(x86::edx, step.stall_bit);
      as.or_(context_field(offsetof(Context, engine.outcomes), 8), x86::rdx);
    } else {
      as.sub(kBudgetRegister, x86::rdx);
    }
  }

  if (is_signed) {
    as.cdq();
    as.idiv(x86::ecx);
  } else {
    as.xor_(x86::edx, x86::edx);
    as.div(x86::ecx);
  }
  if (in.index == row_of("rem") || in.index == row_of("remu")) as.mov(x86::eax, x86::edx);
  as.pop(x86::rdx);
  registers.write(in.rd, x86::eax);
}

}  // namespace pqvp::core
