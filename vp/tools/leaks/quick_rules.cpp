#include "vp/tools/leaks/quick_rules.hpp"

#include "vp/tools/leaks/scalar_rules.hpp"

namespace pqvp::leaks {
namespace {

template <std::size_t Index>
void follow_stack(const core::Op* op, Value a, Value b, Stacks& stacks) {
  if constexpr (Stacks::keeps_pointer(Index)) {
    constexpr const core::Row& row = core::kRows[Index];
    constexpr bool kReadsB = row.kind == core::Kind::Alu;
    const bool is_from_sp = stacks.is_from_sp(op->rs1) || (kReadsB && stacks.is_from_sp(op->rs2));
    if (op->rd != Stacks::kSp) return stacks.wrote(op->rd, is_from_sp);
    stacks.set_sp(row.compute(a.word, kReadsB ? b.word : op->imm), is_from_sp);
  } else {
    stacks.wrote(op->rd, false);
  }
}

template <std::size_t Index, bool Traced>
core::WayOut follow_quickly(const core::Op* op, core::Context& context) {
  using enum core::Kind;
  constexpr const core::Row& row = core::kRows[Index];
  auto& rules = static_cast<QuickRules&>(*context.shadow);
  const Value a{context.hart.x[op->rs1], rules.registers[op->rs1]};
  const Value b{context.hart.x[op->rs2], rules.registers[op->rs2]};
  const core::WayOut slow = core::way_slow(op->position);
  u32 secret = 0;
  if constexpr (row.kind == Alu) {
    secret = kScalarRules[Index].of(a, b, op->rs1 == op->rs2);
  } else if constexpr (row.kind == AluImm) {
    secret = kScalarRules[Index].of(a, {op->imm});
  } else if constexpr (row.kind == Branch) {
    if (kScalarRules[Index].of(a, b, op->rs1 == op->rs2) != 0) return slow;
  } else if constexpr (row.kind == Divide) {
    if ((a.secret | b.secret) != 0) return slow;
  } else if constexpr (row.kind == Jalr) {
    if (a.secret != 0 || (op->rd != core::kDiscardRegister && rules.registers[op->rd] != 0))
      return slow;
  } else if constexpr (row.kind == Load || row.kind == Store) {
    constexpr u32 kSize = access_size(row);
    const u32 address = a.word + op->imm;
    const bool is_in_memory = context.windows.ram().is_in_place(address, kSize) ||
                              (row.kind == Load && address % kSize == 0 &&
                               context.windows.find_other(address, kSize) != nullptr &&
                               context.windows.code_at(address, kSize) != nullptr);
    if (a.secret != 0 || !is_in_memory) return slow;
    if constexpr (row.kind == Load) {
      secret = row.compute(rules.memory.load(address, kSize), 0);
    } else {
      rules.memory.store_unnoted(address, kSize, b.secret);
      if (Traced && b.secret != 0) {
        Writers& writers = rules.traces->writers;
        writers.current = context.engine.interpreted->steps[op->position].pc;
        writers.note(address, kSize);
      }
    }
  }
  if constexpr (Traced) follow_stack<Index>(op, a, b, rules.traces->stacks);
  rules.registers[op->rd] = secret;
  return core::next(op, context);
}

template <bool Traced>
constexpr auto kQuickHandlers = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array<core::Op::Handler, core::kRowCount>{
      (core::kRows[Index].kind <= core::Kind::Jalr ? &follow_quickly<Index, Traced> : nullptr)...};
}(std::make_index_sequence<core::kRowCount>{});

}  // namespace

core::Op::Handler QuickRules::handler_for(const core::Instruction& in, u32 pc) {
  const bool may_mark = in.kind() == core::Kind::Alu && in.rd == 0;
  if (may_mark || memory.load(pc, in.length) != 0) return nullptr;
  if (traces && in.rd == Stacks::kSp && !Stacks::keeps_pointer(in.index)) return nullptr;
  first_pc_ = std::min(first_pc_, pc);
  last_pc_ = std::max<u64>(last_pc_, pc);
  return (traces ? kQuickHandlers<true> : kQuickHandlers<false>)[in.index];
}

}  // namespace pqvp::leaks
