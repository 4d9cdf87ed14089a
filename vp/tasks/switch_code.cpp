#include "vp/tasks/switch_code.hpp"

#include <algorithm>

namespace pqvp {
namespace {

using core::Instruction;
using core::Kind;
using core::row_of;
using core::StackMark;

constexpr u32 kMaxFunctionBytes = 1 << 16;
constexpr u8 kReturnAddress = 1;

}  // namespace

Snapshot Snapshot::of(const core::HartState& state) {
  Snapshot snapshot{.pc = state.pc};
  std::copy_n(state.x.begin(), snapshot.x.size(), snapshot.x.begin());
  return snapshot;
}

// Those since the last call or jump. Empty if the function has no symbol.
std::vector<Instruction> SwitchCode::leading_to(u32 pc) const {
  const std::optional<Function> function = image_.symbol_at(pc);
  std::vector<Instruction> code;
  if (!function || pc - function->address > kMaxFunctionBytes) return code;
  for (u32 at = function->address; at < pc;) {
    const std::optional<Instruction> in = hart_.fetch(at);
    if (!in) return {};
    code.push_back(*in);
    if (is_jump(*in)) code.clear();
    at += in->length;
  }
  return code;
}

bool SwitchCode::stays_on_stack(u32 pc) {
  const auto [known, is_new] = stays_by_pc_.try_emplace(pc, false);
  if (!is_new) return known->second;
  std::array<bool, 32> is_from_sp{};
  const auto gives_sp = [&is_from_sp](const Instruction& in) {
    is_from_sp[StackMark::kSp] = true;
    return (in.kind() == Kind::Alu || in.kind() == Kind::AluImm) &&
           (is_from_sp[in.rs1] || is_from_sp[in.rs2]);
  };
  for (const Instruction& in : leading_to(pc)) {
    const bool result = gives_sp(in);
    if (in.rd == StackMark::kSp && !result) is_from_sp = {};
    if (in.rd != 0) is_from_sp[in.rd] = result;
  }
  const std::optional<Instruction> last = hart_.fetch(pc);
  return known->second = last && gives_sp(*last);
}

std::optional<Snapshot> SwitchCode::undo_loads(Snapshot at_switch,
                                               const std::function<u32(u32)>& word_at) const {
  std::array<std::optional<Instruction>, 32> stores;
  std::array<bool, 32> is_loaded{};
  for (const Instruction& in : leading_to(at_switch.pc)) {
    if (in.index == row_of("sw") && !is_loaded[in.rs2]) stores[in.rs2] = in;
    if (in.rd == 0) continue;
    is_loaded[in.rd] |= in.kind() == Kind::Load;
    // The address of a store is lost with its base.
    for (std::optional<Instruction>& store : stores) {
      if (store && store->rs1 == in.rd) store.reset();
    }
  }
  if (is_loaded[kReturnAddress] && !stores[kReturnAddress]) return std::nullopt;
  Snapshot before = at_switch;
  for (std::size_t reg = 1; reg < stores.size(); ++reg) {
    const std::optional<Instruction>& store = stores[reg];
    if (is_loaded[reg] && store) before.x[reg] = word_at(at_switch.x[store->rs1] + store->imm);
  }
  return before;
}

}  // namespace pqvp
