#pragma once

#include "models/core/hart/hart.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

namespace pqvp::hart {

// Drives the inputs that tell a core its ISA, its PMP regions and whether it has user mode. A core
// without isa_i is taken to be what the platform says. One with it claims to follow the platform,
// so this throws InputError if it lacks a strap for a setting that is not at its default.
void drive_straps(RtlInstance& rtl, const core::CsrFile& csrs);

// The port that tells at which privilege level an offload would load and store. Null if no offload
// can get round the PMP. Throws InputError if one can, and the core lacks the port.
const u8* find_offload_mode(RtlInstance& rtl, core::Protection protection);

}  // namespace pqvp::hart
