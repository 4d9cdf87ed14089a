#include "models/tyrca/instructions.hpp"

#include <fmt/format.h>
#include <pqvp/encodings/tyrca.h>

#include "models/common/registers.hpp"

namespace pqvp::tyrca {
namespace {

struct Syntax {
  u32 unit;
  u32 operation;
  std::string_view text;  // {0} is rd, {1} is rs1 and {2} is rs2.
};

constexpr Syntax kSyntax[] = {
    {TYRCA_UNIT_RING, TYRCA_RING_LOW, "tyrca.ring.low {0}, {1}, {2}"},
    {TYRCA_UNIT_RING, TYRCA_RING_HIGH, "tyrca.ring.high {0}, {1}, {2}"},
    {TYRCA_UNIT_RING, TYRCA_RING_MIDDLE, "tyrca.ring.middle {0}, {1}, {2}"},
    {TYRCA_UNIT_RING, TYRCA_RING_FINISH, "tyrca.ring.finish {0}"},
    {TYRCA_UNIT_GF, TYRCA_GF_CLMUL0, "tyrca.gf.clmul0 {0}, {1}, {2}"},
    {TYRCA_UNIT_GF, TYRCA_GF_CLMUL1, "tyrca.gf.clmul1 {0}, {1}, {2}"},
    {TYRCA_UNIT_GF, TYRCA_GF_CLMUL2, "tyrca.gf.clmul2 {0}, {1}, {2}"},
    {TYRCA_UNIT_GF, TYRCA_GF_CLMUL3, "tyrca.gf.clmul3 {0}, {1}, {2}"},
    {TYRCA_UNIT_GF, TYRCA_GF_REDUCE_HIGH, "tyrca.gf.reduce.high {0}, {1}, {2}"},
    {TYRCA_UNIT_GF, TYRCA_GF_REDUCE_MIDDLE, "tyrca.gf.reduce.middle {0}, {1}, {2}"},
    {TYRCA_UNIT_GF, TYRCA_GF_REDUCE_LOW, "tyrca.gf.reduce.low {0}, {1}, {2}"},
    {TYRCA_UNIT_KECCAK, TYRCA_KECCAK_WRITE, "tyrca.keccak.write {1}, {2}"},
    {TYRCA_UNIT_KECCAK, TYRCA_KECCAK_PERMUTE, "tyrca.keccak.permute"},
    {TYRCA_UNIT_KECCAK, TYRCA_KECCAK_READ, "tyrca.keccak.read {0}, {1}"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_USED, "tyrca.state.used {0}"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_WIPE, "tyrca.state.wipe"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_WRITE_TU, "tyrca.state.write.tu {1}, {2}"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_WRITE_AB, "tyrca.state.write.ab {1}, {2}"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_READ_T, "tyrca.state.read.t {0}"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_READ_U, "tyrca.state.read.u {0}"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_READ_A, "tyrca.state.read.a {0}"},
    {TYRCA_UNIT_STATE, TYRCA_STATE_READ_B, "tyrca.state.read.b {0}"},
};

const Syntax* syntax_of(u32 instruction) {
  if (bits(instruction, 6, 0) != TYRCA_OPCODE) return nullptr;
  for (const Syntax& syntax : kSyntax) {
    if (syntax.unit == bits(instruction, 14, 12) && syntax.operation == bits(instruction, 31, 25)) {
      return &syntax;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> disassemble(u32 instruction) {
  const Syntax* syntax = syntax_of(instruction);
  if (syntax == nullptr) return std::nullopt;
  return fmt::format(fmt::runtime(syntax->text), kRegisterNames[bits(instruction, 11, 7)],
                     kRegisterNames[bits(instruction, 19, 15)],
                     kRegisterNames[bits(instruction, 24, 20)]);
}

std::optional<u8> operands_read(u32 instruction) {
  const Syntax* syntax = syntax_of(instruction);
  if (syntax == nullptr) return std::nullopt;
  // The sources come last in the text.
  if (syntax->text.ends_with("{2}")) return kRs1 | kRs2;
  return syntax->text.ends_with("{1}") ? kRs1 : 0;
}

void Activity::list_counters(CounterList& list) const {
  list.add("ring_instructions", by_unit_[TYRCA_UNIT_RING]);
  list.add("gf_instructions", by_unit_[TYRCA_UNIT_GF]);
  list.add("keccak_instructions", by_unit_[TYRCA_UNIT_KECCAK]);
  list.add("keccak_permutations", by_keccak_operation_[TYRCA_KECCAK_PERMUTE]);
  list.add("state_instructions", by_unit_[TYRCA_UNIT_STATE]);
  list.add("rejected", rejected_);
  list.add("busy_cycles", busy_cycles_);
  list.add("ring_operand_ones", ring_operand_ones_);
  list.add("keccak_writes", by_keccak_operation_[TYRCA_KECCAK_WRITE]);
}

}  // namespace pqvp::tyrca
