#pragma once

#include "models/core/translator/access_groups.hpp"
#include "models/core/translator/register_map.hpp"

// The PMP's tests in translated code. They read the PMP's view as they run, so the code stays good
// when an entry or the privilege level changes.
namespace pqvp::core {

// Jumps to `otherwise` unless the superblock is known to be executable in the present epoch.
void emit_epoch_test(const Superblock& block, const Pmp& pmp, const asmjit::Label& otherwise,
                     x86::Assembler& as);

// Jumps to `otherwise` unless the grant of `step` covers the whole group that starts there.
void emit_grant_test(const Step& step, const AccessGroup& group, const Pmp& pmp,
                     const asmjit::Label& otherwise, const RegisterMap& registers,
                     x86::Assembler& as);

// Renews the grant of a load or store. Returns 0 if the access is not permitted.
u32 renew_grant(u32 address, u32 site, Context& context);
void emit_renewal_arguments(const Step& step, const RegisterMap& registers, x86::Assembler& as);

}  // namespace pqvp::core
