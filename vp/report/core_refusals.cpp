#include "vp/report/core_refusals.hpp"

#include <fmt/format.h>

#include <bit>

#include "models/common/block_type.hpp"

namespace pqvp {
namespace {

using core::Pmp;
using core::Privilege;

std::string advise_isa(std::string_view extension, Isa isa, core::Extensions added,
                       core::Extensions restored) {
  isa.extensions = (isa.extensions | added) & ~restored;
  return fmt::format("It needs {}; use --set core.isa={}.", extension, format_isa(isa));
}

std::string missing_extension(const core::Instruction& in, const Isa& isa) {
  if (in.length == 2 && in.kind() != core::Kind::Illegal && (isa.extensions & core::kNoC) != 0) {
    return advise_isa("the C extension", isa, 0, core::kNoC);
  }
  const core::Extensions omitted = in.row().omitted_by & isa.extensions;
  if ((omitted & core::kNoM) != 0) return advise_isa("the M extension", isa, 0, core::kNoM);
  if ((omitted & core::kNoA) != 0) return advise_isa("the A extension", isa, 0, core::kNoA);
  if (in.row().extensions == 0) return "";
  const int first = std::countr_zero(in.row().extensions);
  return advise_isa(core::kExtensionNames[first], isa, 1U << first, 0);
}

std::string refusal_of_csr(const core::Instruction& in, const core::CsrFile& csrs, bool is_user) {
  const std::string name = core::csr_name(in.imm);
  if (!csrs.read(in.imm, 0)) {
    const core::Totals totals;
    const bool is_optional =
        core::CsrFile(totals, 0, {.user_mode = true}).read(in.imm, 0).has_value();
    return fmt::format("This core has no CSR {}{}.", name,
                       Pmp::is_csr(in.imm) ? "; use --set core.pmp_regions=16"
                       : is_optional       ? "; use --set core.user_mode=true"
                                           : "");
  }
  if (writes_csr(in) && core::is_read_only_csr(in.imm)) {
    return fmt::format("The CSR {} is read-only.", name);
  }
  if (!is_user) return fmt::format("This core has no CSR {}.", name);  // It is someone's RTL.
  if (bits(in.imm, 9, 8) != 0) return fmt::format("User mode may not access the CSR {}.", name);
  return fmt::format("User mode may read {} only if bit {} of mcounteren is set.", name,
                     in.imm % 32);
}

std::string refusal_of_instruction(const core::Trap& trap, const core::Hart& hart, const Isa& isa) {
  const core::Instruction in = core::decode(trap.value);
  const bool is_user = trap.privilege == Privilege::User;
  if (in.kind() == core::Kind::Csr) return refusal_of_csr(in, hart.csrs(), is_user);
  if (is_user && in.kind() == core::Kind::Mret) return "User mode may not use mret.";
  if (is_user && in.kind() == core::Kind::Wfi)
    return "User mode may not use wfi while mstatus.TW is set.";
  const bool is_confined =
      hart.csrs().is_confined() || (is_user && hart.csrs().pmp().entries() != 0);
  if (in.kind() == core::Kind::Offload && is_confined && owner_of(in.encoding) != nullptr &&
      hart.offload_reaches_memory(in.encoding)) {
    return "The PMP cannot check a coprocessor's loads and stores, so this runs only in machine "
           "mode.";
  }
  return missing_extension(in, isa);
}

std::string refusal_by_pmp(const core::Trap& trap, u32 size, const Pmp& pmp) {
  const auto [right, verb] =
      trap.cause == core::Cause::FetchFault  ? std::pair(Pmp::kExecute, "execute")
      : trap.cause == core::Cause::LoadFault ? std::pair(Pmp::kRead, "read")
                                             : std::pair(Pmp::kWrite, "write");
  const Pmp::Span span = pmp.span_at(trap.value, trap.privilege);
  const Pmp::Span last = pmp.span_at(trap.value + size - 1, trap.privilege);
  if (span.entry != last.entry) {
    return fmt::format(
        "PMP entry {} matches only a part of the access.",
        std::min(span.entry.value_or(Pmp::kMaxEntries), last.entry.value_or(Pmp::kMaxEntries)));
  }
  if ((span.rights & right) != 0) return "";
  if (!span.entry) return fmt::format("No PMP entry matches, so user mode may not {} there.", verb);
  return fmt::format("PMP entry {} {} {} {:#010x} to {:#010x}.", *span.entry,
                     trap.privilege == Privilege::User ? "does not let user mode"
                                                       : "is locked, and does not let the core",
                     verb, span.base, span.end - 1);
}

}  // namespace

std::string refusal_by_core(const core::Trap& trap, const std::optional<core::Instruction>& in,
                            const core::Hart& hart, const Isa& isa) {
  if (trap.cause == core::Cause::IllegalInstruction) return refusal_of_instruction(trap, hart, isa);
  if (trap.cause == core::Cause::FetchMisaligned && (isa.extensions & core::kNoC) != 0) {
    return advise_isa("the C extension to jump to a half word", isa, 0, core::kNoC);
  }
  const Pmp& pmp = hart.csrs().pmp();
  if (pmp.entries() == 0) return "";
  if (trap.cause == core::Cause::FetchFault) return refusal_by_pmp(trap, 1, pmp);
  if (!is_data_fault(trap.cause) || !in || in->kind() == core::Kind::Offload) return "";
  return refusal_by_pmp(trap, access_size(in->row()), pmp);
}

}  // namespace pqvp
