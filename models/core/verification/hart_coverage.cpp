#include "models/core/verification/hart_coverage.hpp"

#include <fmt/format.h>

#include "models/core/hart/csr_numbers.hpp"

namespace pqvp::core {
namespace {

// By funct3 and the quadrant. The gaps are for floating point, or reserved.
constexpr std::array<const char*, 32> kCompressedNames = {"c.addi4spn",
                                                          "c.addi",
                                                          "c.slli",
                                                          nullptr,
                                                          nullptr,
                                                          "c.jal",
                                                          nullptr,
                                                          nullptr,
                                                          "c.lw",
                                                          "c.li",
                                                          "c.lwsp",
                                                          nullptr,
                                                          nullptr,
                                                          "c.lui or c.addi16sp",
                                                          nullptr,
                                                          nullptr,
                                                          nullptr,
                                                          "compressed arithmetic",
                                                          "c.jr, c.jalr, c.mv or c.add",
                                                          nullptr,
                                                          nullptr,
                                                          "c.j",
                                                          nullptr,
                                                          nullptr,
                                                          "c.sw",
                                                          "c.beqz",
                                                          "c.swsp",
                                                          nullptr,
                                                          nullptr,
                                                          "c.bnez",
                                                          nullptr,
                                                          nullptr};

}  // namespace

HartCoverage::HartCoverage(Extensions extensions, Protection protection, bool has_csrs) {
  rows_.fill(kNone);
  compressed_.fill(kNone);
  for (std::size_t i = 0; i < kRowCount; ++i) {
    const Row& row = kRows[i];
    const bool needs_csrs =
        row.kind == Kind::Csr || (row.kind >= Kind::FenceI && row.kind <= Kind::Wfi);
    // Those that only trap are covered by their causes.
    const bool retires =
        row.kind != Kind::Ecall && row.kind != Kind::Ebreak && row.kind != Kind::Illegal;
    if (!retires || (needs_csrs && !has_csrs) || !is_enabled(row, extensions)) continue;
    const std::string name(row.kind == Kind::Offload ? "an offloaded instruction" : row.name);
    rows_[i] = row.kind == Kind::Branch ? declare({name + " not taken", name + " taken"})
                                        : declare({name});
  }
  for (std::size_t i = 0; i < compressed_.size() && (extensions & kNoC) == 0; ++i) {
    if (kCompressedNames[i] != nullptr) compressed_[i] = declare({kCompressedNames[i]});
  }
  if ((extensions & kNoC) == 0) straddling_ = declare({"an instruction across two words"});
  if ((extensions & kNoDivide) == 0)
    divisions_ = declare({"a division by zero", "a division by -1"});
  if (protection.user_mode) user_mode_ = declare({"an instruction in user mode"});
  misaligned_ = declare({"a load across two words", "a store across two words"});

  hazards_ = total();
  for (const char* source : {"a result", "a loaded value"}) {
    for (const char* use : {"rs1", "rs2"}) {
      for (std::size_t i = 1; i <= kDistances; ++i) {
        declare({fmt::format("{} as {} at distance {}", source, use, i)});
      }
    }
  }
  if (!has_csrs) return;

  const Totals totals;
  const CsrFile file(totals, extensions, protection);
  for (const u32 csr : kNamedCsrs) {
    if (file.read(csr, 0)) csrs_[csr] = declare({"CSR " + csr_name(csr)});
  }
  const bool has_atomics = (extensions & kNoA) != kNoA;
  const std::tuple<Cause, const char*, bool> causes[] = {
      {Cause::FetchMisaligned, "a misaligned jump", (extensions & kNoC) != 0},
      {Cause::FetchFault, "an instruction access fault", true},
      {Cause::IllegalInstruction, "an illegal instruction", true},
      {Cause::Breakpoint, "a breakpoint", true},
      {Cause::LoadMisaligned, "a misaligned atomic load", (extensions & kNoLrsc) == 0},
      {Cause::LoadFault, "a load access fault", true},
      {Cause::StoreMisaligned, "a misaligned atomic store", has_atomics},
      {Cause::StoreFault, "a store access fault", true},
      {Cause::UserEnvironmentCall, "ecall from user mode", protection.user_mode},
      {Cause::EnvironmentCall, "ecall", true},
      {Cause::SoftwareInterrupt, "a software interrupt", true},
      {Cause::TimerInterrupt, "a timer interrupt", true},
      {Cause::ExternalInterrupt, "an external interrupt", true}};
  for (const auto& [cause, name, is_possible] : causes) {
    if (is_possible) causes_[cause] = declare({name});
  }
}

void HartCoverage::retired(const Instruction& in, u32 pc, u32 a, u32 b, Privilege privilege) {
  const Row& row = in.row();
  hit_if_declared(rows_[in.index], row.kind == Kind::Branch ? row.compute(a, b) : 0);
  if (in.length == 2) {
    hit_if_declared(compressed_[bits(in.encoding, 15, 13) << 2 | bits(in.encoding, 1, 0)]);
  } else if (pc % 4 == 2) {
    hit_if_declared(straddling_);
  }
  if (privilege == Privilege::User) hit_if_declared(user_mode_);
  if (row.kind == Kind::Load || row.kind == Kind::Store) {
    if ((a + in.imm) % 4 + access_size(row) > 4)
      hit(misaligned_ + (row.kind == Kind::Store ? 1 : 0));
  } else if (row.kind == Kind::Divide && b + 1 <= 1) {
    hit_if_declared(divisions_, b % 2);
  } else if (row.kind == Kind::Csr) {
    if (const auto found = csrs_.find(in.imm); found != csrs_.end()) hit(found->second);
  }
  note_hazards(in);
}

void HartCoverage::note_hazards(const Instruction& in) {
  for (std::size_t i = 0; i < kDistances; ++i) {
    const Instruction& writer = earlier_[i];
    if (writer.rd == 0) continue;
    const std::size_t first = hazards_ + (writer.kind() == Kind::Load ? 2 * kDistances : 0) + i;
    if (in.rs1 == writer.rd) hit(first);
    if (in.rs2 == writer.rd) hit(first + kDistances);
  }
  earlier_ = {in, earlier_[0], earlier_[1]};
}

void HartCoverage::trapped(Cause cause) {
  if (const auto found = causes_.find(cause); found != causes_.end()) hit(found->second);
  earlier_ = {};
}

}  // namespace pqvp::core
