#pragma once

#include <optional>
#include <string>

#include "models/core/hart/hart.hpp"
#include "vp/config/isa_string.hpp"

namespace pqvp {

// Why the core itself refused an instruction or an access: for its ISA, its privilege level or its
// PMP. Empty if it did not. `in` is the instruction that trapped, if it can be read.
std::string refusal_by_core(const core::Trap& trap, const std::optional<core::Instruction>& in,
                            const core::Hart& hart, const Isa& isa);

}  // namespace pqvp
