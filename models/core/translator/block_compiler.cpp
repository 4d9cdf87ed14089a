#include "models/core/translator/block_compiler.hpp"

#include "models/core/engine/callouts.hpp"
#include "models/core/translator/accounting.hpp"
#include "models/core/translator/arithmetic.hpp"
#include "models/core/translator/division.hpp"
#include "models/core/translator/memory_access.hpp"
#include "models/core/translator/protection.hpp"
#include "models/core/translator/stack_check.hpp"

namespace pqvp::core {
namespace {

using asmjit::Label;
using Callout = CalloutResult (*)(u32, u32, Context&);

template <std::size_t Index>
constexpr Callout callout_of_row() {
  constexpr Kind kKind = kRows[Index].kind;
  if constexpr (kKind == Kind::Load || kKind == Kind::Store) return call_memory<Index>;
  if constexpr (kKind == Kind::Divide) return call_divider<Index>;
  if constexpr (kKind == Kind::Csr) return call_csr;
  return kKind == Kind::Offload ? call_coprocessor : nullptr;
}

constexpr auto kCallouts = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array{callout_of_row<Index>()...};
}(std::make_index_sequence<kRowCount>{});

// A superblock's body has up to two copies. The quick one tests each group of accesses once; if a
// test fails, the careful one takes over at the same instruction and tests each access by itself.
class BlockCompiler {
 public:
  BlockCompiler(Superblock& block, const Assignment& guests, u64 tag, Context& context,
                CodeArena& arena)
      : block_(block),
        guests_(guests),
        tag_(tag),
        context_(context),
        out_(context, arena),
        registers_(guests, as_),
        accesses_(registers_, out_),
        groups_(group_accesses(block)),
        careful_entries_(block.steps.size()) {}

  Translation compile() {
    emit_trade(kPinnedGuests, guests_, as_);
    const Label head = as_.newLabel();
    as_.bind(head);
    emit_payment(block_, out_);
    as_.js(leave_by(way_before(0)));
    as_.bind(paid_);
    if (context_.pmp != nullptr) {
      emit_epoch_test(block_, *context_.pmp, leave_by(way_before(0)), as_);
    }
    if (has_quick_copy_) {
      emit_body(Copy::Quick);
      as_.section(out_.cold);
    }
    emit_body(Copy::Careful);
    as_.section(out_.cold);
    emit_departure();

    Translation translation{guests_, out_.finish(), out_.address_of(head),
                            block_.entry.key() | tag_};
    for (const auto& [way, end] : open_jumps_) {
      translation.jumps.push_back(
          {&block_.exit(way), out_.address_of(end), out_.address_of(leave_by(way | kSettled))});
    }
    return translation;
  }

 private:
  enum class Copy { Quick, Careful };

  void emit_body(Copy copy) {
    const bool loops = block_.loop() != nullptr;
    if (copy == Copy::Quick) emit_tests_before_loop();
    const Label start = as_.newLabel();
    if (loops) out_.align_loop();
    as_.bind(start);
    if (copy == Copy::Careful && careful_start_.isValid()) as_.bind(careful_start_);
    for (Step& step : block_.steps) emit_step(step, copy);

    const WayOut end = way_before(static_cast<u32>(block_.steps.size()));
    if (loops) {
      // The careful copy gives the quick one another chance in each round.
      emit_settlement(block_.exit(block_.loop() == &block_.end ? end : way_taken(last_position())),
                      &block_, out_);
      as_.jns(copy == Copy::Careful && has_quick_copy_ ? paid_ : start);
      as_.jmp(leave_by(way_before(0)));
    } else if (block_.steps.back().in.kind() != Kind::Jalr) {
      emit_exit(end);
    }
  }

  u32 last_position() const { return block_.steps.back().position; }

  void emit_tests_before_loop() {
    for (const std::optional<AccessGroup>& group : groups_) {
      if (!group || !group->walk) continue;
      if (!careful_start_.isValid()) careful_start_ = as_.newLabel();
      accesses_.emit_test(group->from_root(), group->walk->root, careful_start_);
    }
  }

  void emit_step(Step& step, Copy copy) {
    const Instruction& in = step.in;
    if (accesses_memory(in)) return copy == Copy::Quick ? emit_quick(step) : emit_careful(step);
    switch (in.kind()) {
      case Kind::Fence: return;
      case Kind::Lui: return registers_.write_constant(in.rd, in.imm);
      case Kind::Auipc: return registers_.write_constant(in.rd, step.pc + in.imm);
      case Kind::Jal:
        registers_.write_constant(in.rd, step.pc + in.length);
        return emit_profiled_jump(step, step.pc + in.imm);
      case Kind::Jalr: return emit_jalr(step);
      case Kind::Branch: return emit_branch(step);
      case Kind::Divide: return emit_divide(step);
      case Kind::Csr: return emit_callout(step);
      case Kind::Offload: return emit_offload(step);
      default:
        if (StackMark::may_lower(in)) return emit_lower_stack(step);
        if (!emit_arithmetic(in, registers_, as_)) emit_computation(in);
    }
  }

  void emit_computation(const Instruction& in) {
    registers_.copy_to(x86::eax, in.rs1);
    if (in.kind() == Kind::AluImm) {
      as_.mov(x86::ecx, in.imm);
    } else {
      registers_.copy_to(x86::ecx, in.rs2);
    }
    out_.call(in.row().compute);
    registers_.write(in.rd, x86::eax);
  }

  void emit_lower_stack(const Step& step) {
    const Label done = as_.newLabel();
    emit_stack_step(step.in, registers_, as_, out_.defer([this, &step, done] {
      if (context_.hart.stack.watch == StackMark::Watch::All) {
        emit_stack_limit(registers_, as_, leave_by(way_slow(step.position)));
      }
      emit_stack_mark(registers_, as_, done);
    }));
    as_.bind(done);
  }

  // ---- Callouts ----

  void emit_callout(Step& step) {
    const Instruction& in = step.in;
    as_.mov(x86::rax, asmjit::imm(&step));
    as_.mov(context_field(offsetof(Context, engine.step), 8), x86::rax);
    if (accesses_memory(in)) {
      accesses_.emit_address(in);
    } else {
      registers_.copy_to(x86::eax, in.rs1);
    }
    if (in.kind() != Kind::Load) registers_.copy_to(x86::ecx, in.rs2);
    out_.call(kCallouts[in.index]);
    as_.test(x86::ecx, x86::ecx);
    if (in.rd != 0) as_.js(departure_);
    registers_.write(in.rd, x86::eax);
    as_.jnz(departure_);
  }

  // Returns the label of a callout that goes on at `done`.
  Label defer_callout(Step& step, const Label& done) {
    return out_.defer([this, &step, done] {
      emit_callout(step);
      as_.jmp(done);
    });
  }

  // Leaves after an instruction whose stall may have moved the next ones past the deadline.
  void emit_deadline_test(const Step& step) {
    as_.cmp(kBudgetRegister, context_field(offsetof(Context, engine.floor), 8));
    as_.jl(leave_by(way_before(step.position + 1)));
  }

  void emit_divide(Step& step) {
    if (context_.profiler != nullptr || !can_emit_division()) return emit_callout(step);
    const Label done = as_.newLabel();
    emit_division(step, defer_callout(step, done), registers_, out_);
    if (context_.retimer == nullptr) emit_deadline_test(step);
    as_.bind(done);
  }

  void emit_offload(Step& step) {
    if (!block_.offloads[step.in.imm].is_vector) {
      as_.mov(context_field(offsetof(Context, engine.third_operand), 4),
              registers_.read(step.in.rs3, x86::eax));
    }
    emit_callout(step);
  }

  // ---- Loads, stores and atomics ----

  void emit_quick(const Step& step) {
    const std::optional<AccessGroup>& group = groups_[step.position];
    Label& careful = careful_entries_[step.position];
    if (group || step.has_habit() || is_atomic(step.in)) careful = as_.newLabel();
    if (context_.pmp != nullptr && (group || step.has_habit())) {
      emit_grant_test(step, group ? *group : single_access(step.in), *context_.pmp, careful,
                      registers_, as_);
    }
    if (step.has_habit()) return emit_with_habits(step, careful);
    if (group) accesses_.emit_test(*group, step.in.rs1, careful);
    accesses_.emit_transfer(step.in, careful);
  }

  void emit_careful(Step& step) {
    const Instruction& in = step.in;
    if (careful_entries_[step.position].isValid()) as_.bind(careful_entries_[step.position]);
    if (context_.pmp != nullptr) emit_pmp_check(step);
    const Label done = as_.newLabel();
    const Label otherwise =
        is_atomic(in) ? leave_by(way_slow(step.position)) : defer_callout(step, done);
    if (step.has_habit()) {
      emit_with_habits(step, otherwise);
    } else {
      accesses_.emit_test(in, otherwise);
      accesses_.emit_transfer(in, otherwise);
    }
    as_.bind(done);
  }

  // The habit comes first, since most steps that have one do nothing else.
  void emit_with_habits(const Step& step, const Label& otherwise) {
    const Label done = as_.newLabel();
    const auto emit_in_main_window = [this, &step, otherwise, done] {
      if (step.is_often_misaligned) return emit_misaligned(step, otherwise, done);
      accesses_.emit_test(step.in, otherwise);
      accesses_.emit_transfer(step.in, otherwise);
    };
    if (step.other_window == 0) {
      emit_in_main_window();
    } else {
      accesses_.emit_in_other_window(step, out_.defer([this, emit_in_main_window, done] {
        emit_in_main_window();
        as_.jmp(done);
      }));
      if (context_.retimer != nullptr) emit_outcome(step.window_bit);
    }
    as_.bind(done);
  }

  void emit_misaligned(const Step& step, const Label& otherwise, const Label& done) {
    const Instruction& in = step.in;
    accesses_.emit_test(misaligned_access(in), in.rs1, otherwise);
    if (context_.hart.timing.transfer_cycles() == 0) return accesses_.emit_transfer(in, otherwise);
    accesses_.emit_split_test(in, out_.defer([this, &in, otherwise, done] {
      accesses_.emit_transfer(in, otherwise);
      as_.jmp(done);
    }));
    accesses_.emit_transfer(in, otherwise);
    if (context_.retimer != nullptr) return emit_outcome(step.stall_bit);
    as_.sub(kBudgetRegister, context_.hart.timing.transfer_cycles());
    if (step.leaves_if_split()) return emit_exit(way_taken(step.position));
    emit_deadline_test(step);
  }

  void emit_outcome(u8 bit) {
    as_.mov(x86::rax, u64{1} << bit);
    as_.or_(context_field(offsetof(Context, engine.outcomes), 8), x86::rax);
  }

  // Leaves an access that the PMP refuses to the slow path.
  void emit_pmp_check(const Step& step) {
    const Label permitted = as_.newLabel();
    const Label renew = out_.defer([this, &step, permitted] {
      emit_renewal_arguments(step, registers_, as_);
      out_.call(renew_grant);
      as_.test(x86::eax, x86::eax);
      as_.jz(leave_by(way_slow(step.position)));
      as_.jmp(permitted);
    });
    emit_grant_test(step, single_access(step.in), *context_.pmp, renew, registers_, as_);
    as_.bind(permitted);
  }

  // ---- Jumps and exits ----

  void emit_branch(const Step& step) {
    const x86::CondCode taken = emit_comparison(step.in, registers_, as_);
    if (step.taken.get() == block_.loop()) {
      emit_exit_if(x86::negateCond(taken), way_before(step.position + 1));
    } else {
      emit_exit_if(taken, way_taken(step.position));
    }
  }

  // The target is in eax unless it is given, and stays there.
  void emit_profiled_jump(const Step& step, std::optional<u32> target = std::nullopt) {
    if (step.site == Step::kNoSite) return;
    if (target) as_.mov(x86::eax, *target);
    as_.mov(x86::ecx, step.site);
    out_.call(Profiler::note_jump);
  }

  void emit_jalr(const Step& step) {
    if (!block_.is_followed_return(step.position)) return emit_indirect_jump(step);
    const u32 expected = block_.steps[step.position + 1].pc;
    Label& elsewhere = careful_entries_[step.position];  // Both copies share this code.
    if (!elsewhere.isValid()) elsewhere = out_.defer([this, &step] { emit_indirect_jump(step); });
    as_.emit(x86::Inst::kIdCmp, registers_.operand(step.in.rs1), static_cast<i32>(expected));
    as_.jne(elsewhere);
    emit_profiled_jump(step, expected);
  }

  // The slow path notices a jump to itself, and traps on a misaligned one.
  void emit_indirect_jump(const Step& step) {
    const Instruction& in = step.in;
    const Label slow = leave_by(way_slow(step.position));
    accesses_.emit_address(in);
    as_.and_(x86::eax, -2);
    as_.cmp(x86::eax, static_cast<i32>(step.pc));
    as_.je(slow);
    if ((context_.csrs->extensions() & kNoC) != 0) {
      as_.test(x86::al, 2);
      as_.jnz(slow);
    }
    registers_.write_constant(in.rd, step.pc + in.length);
    emit_profiled_jump(step);
    emit_settlement(*step.taken, nullptr, out_);
    emit_trade(guests_, kPinnedGuests, as_);
    emit_cached_jump(Entry{0, step.taken->pipeline}.key() | tag_, out_.defer([this, &step] {
      as_.dec(x86::eax);
      as_.mov(context_field(offsetof(Context, hart.pc), 4), x86::eax);
      as_.mov(x86::ecx, way_taken(step.position) | kSettled);
      as_.jmp(pinned_departure_);
    }));
  }

  // Adds `key_at_zero` to the target in eax, which makes it the target's key.
  void emit_cached_jump(u64 key_at_zero, const Label& miss) {
    static_assert(sizeof(JumpCacheEntry) == 16);
    if (key_at_zero == 1) {
      as_.inc(x86::eax);
    } else {
      as_.mov(x86::rcx, key_at_zero);
      as_.add(x86::rax, x86::rcx);
    }
    as_.mov(x86::ecx, x86::eax);
    as_.and_(x86::ecx, 2 * (kJumpCacheEntries - 1));
    as_.shl(x86::ecx, 3);
    as_.add(x86::rcx, context_field(offsetof(Context, engine.jump_cache), 8));
    as_.cmp(x86::rax, x86::qword_ptr(x86::rcx, offsetof(JumpCacheEntry, key)));
    as_.jne(miss);
    as_.jmp(x86::qword_ptr(x86::rcx, offsetof(JumpCacheEntry, code)));
  }

  // These two end in a jump that can be linked to the next superblock.
  void emit_exit(WayOut way) {
    emit_settlement(block_.exit(way), nullptr, out_);
    as_.long_().jmp(leave_by(way | kSettled));
    note_open_jump(way);
  }

  void emit_exit_if(x86::CondCode condition, WayOut way) {
    if (!needs_settlement(block_.exit(way), context_)) {
      as_.long_().j(condition, leave_by(way | kSettled));
      return note_open_jump(way);
    }
    Label& settlement = settlements_[way];
    if (!settlement.isValid()) settlement = out_.append([this, way] { emit_exit(way); });
    as_.j(condition, settlement);
  }

  void note_open_jump(WayOut way) {
    as_.bind(open_jumps_.emplace_back(way, as_.newLabel()).second);
  }

  // Returns the label of code that leaves translated code by that way.
  Label leave_by(WayOut way) {
    Label& label = ways_out_[way];
    if (label.isValid()) return label;
    return label = out_.defer([this, way] {
      as_.mov(x86::ecx, way);
      as_.jmp((way & kSettled) != 0 ? settled_departure_ : departure_);
    });
  }

  // All ways out meet here, with their number in ecx.
  void emit_departure() {
    as_.bind(departure_);
    emit_withdrawal(block_, out_);
    as_.bind(settled_departure_);
    emit_trade(guests_, kPinnedGuests, as_);
    as_.bind(pinned_departure_);
    as_.mov(x86::rax, asmjit::imm(&block_));
    as_.jmp(asmjit::imm(out_.arena.leave()));
  }

  Superblock& block_;
  Assignment guests_;
  u64 tag_;
  const Context& context_;
  Emitter out_;
  x86::Assembler& as_ = out_.as;
  RegisterMap registers_;
  AccessEmitter accesses_;
  std::vector<std::optional<AccessGroup>> groups_;
  std::vector<Label> careful_entries_;
  Label careful_start_;
  Label paid_ = as_.newLabel();
  Label departure_ = as_.newLabel();
  Label settled_departure_ = as_.newLabel();
  Label pinned_departure_ = as_.newLabel();
  bool has_quick_copy_ =
      std::ranges::any_of(groups_, [](const auto& group) { return group && group->saves_tests(); });
  std::map<WayOut, Label> ways_out_;
  std::map<WayOut, Label> settlements_;
  std::vector<std::pair<WayOut, Label>> open_jumps_;
};

}  // namespace

Translation compile_block(Superblock& block, const Assignment& guests, u64 tag, Context& context,
                          CodeArena& arena) {
  return BlockCompiler(block, guests, tag, context, arena).compile();
}

}  // namespace pqvp::core
