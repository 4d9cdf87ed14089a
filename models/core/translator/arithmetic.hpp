#pragma once

#include "models/core/translator/register_map.hpp"

namespace pqvp::core {

// Emits an instruction of kind Alu or AluImm. Returns false, having emitted nothing, if it has no
// x86-64 form here; the caller then calls its row's `compute`.
bool emit_arithmetic(const Instruction& in, const RegisterMap& registers, x86::Assembler& as);

// Emits a branch's comparison, and returns the condition under which it is taken.
x86::CondCode emit_comparison(const Instruction& in, const RegisterMap& registers,
                              x86::Assembler& as);

}  // namespace pqvp::core
