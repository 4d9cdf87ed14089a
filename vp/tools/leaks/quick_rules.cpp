#include "vp/tools/leaks/quick_rules.hpp"

#include "vp/tools/leaks/scalar_rules.hpp"

namespace pqvp::leaks {
namespace {

// Each has its own handlers, so that a check does not pay for what only another follows.
enum class Mode : u8 { Leaks, Wiping, Uninitialised };

const core::Step& step_of(const core::Op* op, const core::Context& context) {
  return context.engine.interpreted->steps[op->position];
}

template <std::size_t Index>
bool may_be_finding(const core::Op* op, const core::Context& context, const Plane& plane) {
  using enum core::Kind;
  constexpr core::Kind kKind = core::kRows[Index].kind;
  const Value a{context.hart.x[op->rs1], plane.registers[op->rs1].secret};
  const Value b{context.hart.x[op->rs2], plane.registers[op->rs2].secret};
  if constexpr (kKind == Branch) return kScalarRules[Index].of(a, b, op->rs1 == op->rs2) != 0;
  if constexpr (kKind == Divide) return (a.secret | b.secret) != 0;
  return (kKind == Load || kKind == Store || kKind == Jalr) && a.secret != 0;
}

// Whether the interpreter will itself finish the instruction, or a store can be followed twice.
template <std::size_t Index>
bool is_plain(const core::Op* op, core::Context& context) {
  using enum core::Kind;
  constexpr const core::Row& row = core::kRows[Index];
  const u32 address = context.hart.x[op->rs1] + op->imm;
  if constexpr (row.kind == Load || row.kind == Store) {
    constexpr u32 kSize = access_size(row);
    return context.windows.ram().is_in_place(address, kSize) ||
           (row.kind == Load && address % kSize == 0 &&
            context.windows.find_other(address, kSize) != nullptr &&
            context.windows.code_at(address, kSize) != nullptr);
  } else if constexpr (row.kind == Jalr) {
    return (address & ~1U) != step_of(op, context).pc &&
           (address & ~1U & core::misaligned_bits(context.csrs->extensions())) == 0;
  } else {
    return true;
  }
}

// `names` is null for secrets.
template <std::size_t Index>
[[gnu::always_inline]] inline void follow_bits(const core::Op* op, const core::Context& context,
                                               Plane& plane, BitNames* names) {
  using enum core::Kind;
  constexpr const core::Row& row = core::kRows[Index];
  const Tracked& a = plane.registers[op->rs1];
  const Tracked& b = plane.registers[op->rs2];
  const u32 word = context.hart.x[op->rs1];
  Tracked result;
  if constexpr (row.kind == Alu) {
    const Value second{context.hart.x[op->rs2], b.secret};
    result = plane.result(kScalarRules[Index].of({word, a.secret}, second, op->rs1 == op->rs2),
                          a.origin, b.origin);
  } else if constexpr (row.kind == AluImm) {
    result.secret = kScalarRules[Index].of({word, a.secret}, {op->imm});
    result.origin = result.secret != 0 ? a.origin : kNoOrigin;
  } else if constexpr (row.kind == Load) {
    result.secret = row.compute(plane.memory.load_unnoted(word + op->imm, access_size(row)), 0);
    if (result.secret != 0) {
      result.origin = plane.memory.origin_of_word(word + op->imm, access_size(row));
    }
  } else if constexpr (row.kind == Store) {
    const Tracked stored = b;
    const u32 address = word + op->imm;
    if (names != nullptr && stored.secret != 0) {
      names->store(address, op->rs2, stored.secret & low_bytes(access_size(row)));
    }
    if (stored.secret != 0)
      plane.memory.set_origin_of_word(address, access_size(row), stored.origin);
    return plane.memory.store_unnoted(address, access_size(row), stored.secret);
  } else if constexpr (row.kind == Branch) {
    return;
  }
  if (names != nullptr && result.secret != 0) {
    const Value second =
        row.kind == Alu ? Value{context.hart.x[op->rs2], b.secret} : Value{op->imm};
    result = plane.result(
        names->follow(Index, op->rd, {op->rs1, {word, a.secret}}, {op->rs2, second}, result.secret),
        result.origin);
  }
  plane.registers[op->rd] = result;
}

template <std::size_t Index>
void follow_stack(const core::Op* op, const core::Context& context, QuickRules& rules) {
  Stacks& stacks = *rules.stacks;
  if constexpr (Stacks::keeps_pointer(Index)) {
    constexpr const core::Row& row = core::kRows[Index];
    constexpr bool kReadsB = row.kind == core::Kind::Alu;
    const bool is_from_sp = stacks.is_from_sp(op->rs1) || (kReadsB && stacks.is_from_sp(op->rs2));
    if (op->rd != Stacks::kSp) return stacks.wrote(op->rd, is_from_sp);
    const auto& x = context.hart.x;
    rules.move_sp(step_of(op, context).pc, op->rs1, x[Stacks::kSp],
                  row.compute(x[op->rs1], kReadsB ? x[op->rs2] : op->imm), is_from_sp);
  } else {
    stacks.wrote(op->rd, false);
  }
}

template <std::size_t Index>
void follow_call(const core::Op* op, const core::Context& context, CallStack& calls) {
  const core::Step& step = step_of(op, context);
  const u32 sp = context.hart.x[Stacks::kSp];
  if (step.in.rd != 0) return calls.call(step.pc, step.pc + step.in.length, sp);
  if constexpr (core::kRows[Index].kind == core::Kind::Jal) {
    calls.tail_call(step.pc);
  } else {
    calls.jump(step.pc, op->rs1, (context.hart.x[op->rs1] + op->imm) & ~1U, sp);
  }
}

template <std::size_t Index, Mode Which, bool WritesSp>
[[gnu::flatten]] core::WayOut follow_quickly(const core::Op* op, core::Context& context) {
  using enum core::Kind;
  constexpr const core::Row& row = core::kRows[Index];
  auto& rules = static_cast<QuickRules&>(*context.shadow);
  constexpr bool kHasUninitialised = Which == Mode::Uninitialised;
  const bool has_secrets = !kHasUninitialised || rules.secrets.has_value();
  if ((has_secrets && may_be_finding<Index>(op, context, *rules.secrets)) ||
      (kHasUninitialised && may_be_finding<Index>(op, context, *rules.uninitialised)) ||
      !is_plain<Index>(op, context)) {
    return core::way_slow(op->position);
  }

  auto& x = context.hart.x;
  if constexpr (row.kind == Store && Which != Mode::Leaks) {
    if (rules.writers && rules.secrets->registers[op->rs2].secret != 0) {
      rules.writers->current = rules.calls.site(step_of(op, context).pc);
      rules.writers->note(x[op->rs1] + op->imm, access_size(row));
    }
  }
  if constexpr (kHasUninitialised && row.kind == Store) {
    rules.note_store(op->rs1, {x[op->rs1] + op->imm, access_size(row)}, x[Stacks::kSp]);
  } else if constexpr (kHasUninitialised && (row.kind == Jal || row.kind == Jalr)) {
    if (op->rd != core::kDiscardRegister) rules.note_call(x[Stacks::kSp]);
  }
  if constexpr (row.kind == Jal || row.kind == Jalr) follow_call<Index>(op, context, rules.calls);
  if constexpr (Which != Mode::Leaks) follow_stack<Index>(op, context, rules);
  if (has_secrets) follow_bits<Index>(op, context, *rules.secrets, nullptr);
  if (kHasUninitialised) follow_bits<Index>(op, context, *rules.uninitialised, &rules.names);
  if constexpr ((row.kind == Alu || row.kind == AluImm) && !WritesSp) {
    x[op->rd] = row.compute(x[op->rs1], row.kind == Alu ? x[op->rs2] : op->imm);
    return core::skip_instruction(op, context);
  }
  return core::next(op, context);
}

template <std::size_t Index, Mode Which, bool WritesSp>
constexpr core::Op::Handler quick_handler() {
  if constexpr (core::kRows[Index].kind > core::Kind::Jalr) {
    return nullptr;
  } else if constexpr (!WritesSp || Stacks::keeps_pointer(Index)) {
    return follow_quickly<Index, Which, WritesSp>;
  } else {
    // Any other way to set sp may switch stacks, which only FlowRules can tell.
    return Which == Mode::Leaks ? follow_quickly<Index, Which, false> : nullptr;
  }
}

template <Mode Which>
core::Op::Handler quick_handler_for(const core::Instruction& in) {
  static constexpr auto kHandlers = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{
        std::array{quick_handler<Index, Which, false>(), quick_handler<Index, Which, true>()}...};
  }(std::make_index_sequence<core::kRowCount>{});
  return kHandlers[in.index][in.rd == Stacks::kSp ? 1 : 0];
}

}  // namespace

QuickRules::QuickRules(const ToolContext& context) : calls(context.image) {
  const Options& options = context.options;
  const bool checks_wiping = !options.wiped_regions.empty();
  if (options.check_leaks || checks_wiping)
    secrets.emplace(Plane::Subject::Secrets, context.config);
  if (checks_wiping) secrets->memory.keep_writers(writers.emplace());
  if (checks_wiping || options.check_uninitialised) {
    stacks.emplace(context.image, context.platform.hart().state().stack);
  }
  if (options.check_uninitialised) {
    fresh.emplace(context, uninitialised.emplace(Plane::Subject::Uninitialised, context.config),
                  calls);
  }
  context.platform.on_reset.emplace_back([this] { calls.reset(); });
}

core::Op::Handler QuickRules::handler_for(const core::Instruction& in, u32 pc) {
  const auto has_bits_in_code = [&](const std::optional<Plane>& plane) {
    return plane && plane->memory.load_unnoted(pc, in.length) != 0;
  };
  const bool may_mark = in.kind() == core::Kind::Alu && in.rd == 0;
  if (may_mark || has_bits_in_code(secrets) || has_bits_in_code(uninitialised)) return nullptr;
  if (fresh && fresh->needs_slow_path(in, pc)) return nullptr;
  first_pc_ = std::min(first_pc_, pc);
  last_pc_ = std::max<u64>(last_pc_, pc);
  if (in.kind() == core::Kind::Jal && in.rd == 0 && !calls.is_tail_call(pc, pc + in.imm)) {
    return core::next;
  }
  if (uninitialised) return quick_handler_for<Mode::Uninitialised>(in);
  return writers ? quick_handler_for<Mode::Wiping>(in) : quick_handler_for<Mode::Leaks>(in);
}

}  // namespace pqvp::leaks
