#include "models/core/translator/block_compiler.hpp"

#include <deque>
#include <functional>
#include <map>

#include "models/core/engine/callouts.hpp"
#include "models/core/profile/profiler.hpp"
#include "models/core/translator/arithmetic.hpp"
#include "models/core/translator/memory_access.hpp"
#include "models/core/translator/protection.hpp"
#include "models/core/translator/stack_check.hpp"

namespace pqvp::core {
namespace {

using asmjit::Label;

auto memory_callout_for(const Instruction& in) {
  constexpr std::size_t kFirst = row_of("lb");
  static constexpr auto kFunctions = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{&call_memory<kFirst + Index>...};
  }(std::make_index_sequence<row_of("sw") - kFirst + 1>{});
  return kFunctions[in.index - kFirst];
}

// A superblock charges its expected cycles and events on entry, and each other exit corrects them.
// Its body has up to two copies. The quick one tests each group of accesses once; if a test fails,
// the careful one takes over at the same instruction and tests each access by itself.
class BlockCompiler {
 public:
  BlockCompiler(Superblock& block, const Context& context, CodeArena& arena)
      : block_(block),
        keeps_history_(context.hart.history.covers_translated_code),
        profiles_(context.profiler != nullptr),
        pmp_(context.pmp),
        jumps_to_words_((context.csrs->extensions() & kNoC) != 0),
        retimes_(context.retimer != nullptr),
        arena_(arena),
        as_(assembly_.as),
        registers_(block, as_),
        accesses_(context, registers_, as_),
        groups_(group_accesses(block)),
        careful_entries_(block.steps.size()) {}

  std::optional<CompiledBlock> compile() {
    if (pmp_ != nullptr) {
      emit_epoch_test(block_, *pmp_, defer([this] { emit_departure(block_.before(0), false); }),
                      as_);
    }
    registers_.emit_entry();
    head_ = as_.newLabel();
    if (block_.loops_at(block_.steps.back().taken)) as_.align(asmjit::AlignMode::kCode, 32);
    as_.bind(head_);
    emit_payment();
    if (std::ranges::any_of(groups_,
                            [](const auto& group) { return group && group->members.size() > 1; })) {
      emit_body(Copy::Quick);
    }
    emit_body(Copy::Careful);
    for (; !deferred_.empty(); deferred_.pop_front()) deferred_.front()();
    emit_constants();

    u8* const code = out_of_room_ ? nullptr : arena_.add(assembly_);
    if (code == nullptr) return std::nullopt;
    CompiledBlock compiled{code};
    for (const auto& [exit, offset] : open_jumps_) {
      compiled.open_jumps.emplace_back(exit, code + offset);
    }
    return compiled;
  }

 private:
  enum class Copy { Quick, Careful };
  using Lanes = std::array<u16, 8>;

  // Emits rarely run code after the body, and returns its label.
  Label defer(std::function<void()> emit) {
    const Label label = as_.newLabel();
    deferred_.emplace_back([this, label, emit = std::move(emit)] {
      as_.bind(label);
      emit();
    });
    return label;
  }

  void emit_payment() {
    as_.sub(kBudgetRegister, block_.expected.cycles);
    as_.js(defer([this] {
      as_.add(kBudgetRegister, block_.expected.cycles);
      registers_.emit_exit();
      emit_departure(block_.before(0), false);
    }));
    if (!retimes_) emit_add_events(block_.expected.events);
    emit_count(block_.entries);
  }

  // It changes rax.
  void emit_checkpoint(const Exit& exit) {
    if (!retimes_) return;
    as_.mov(x86::rax, asmjit::imm(&exit));
    as_.mov(context_field(offsetof(Context, engine.checkpoint), 8), x86::rax);
  }

  // Corrects what was paid on entry to what the way to this exit has cost.
  void emit_settlement(const Exit& exit) {
    if (!retimes_) {
      const i64 refund = i64{block_.expected.cycles} - exit.spent.cycles;
      if (refund != 0) as_.add(kBudgetRegister, refund);
      return emit_add_events(exit.spent.events - block_.expected.events);
    }
    const x86::Mem target = context_field(offsetof(Context, hart.pc), 4);
    if (exit.kind == Exit::Kind::Indirect) as_.mov(target, x86::eax);
    emit_checkpoint(exit);
    emit_call(Retimer::leave);
    as_.mov(kBudgetRegister, x86::rax);
    if (exit.kind == Exit::Kind::Indirect) as_.mov(x86::eax, target);
  }

  void emit_count(const u64& count) {
    if (!profiles_) return;
    as_.mov(x86::rcx, asmjit::imm(&count));
    as_.inc(x86::qword_ptr(x86::rcx));
  }

  // The target is in eax unless it is given, and stays there.
  void emit_profiled_jump(const Superblock::Step& step, std::optional<u32> target = std::nullopt) {
    if (step.site == Superblock::kNoSite) return;
    if (target) as_.mov(x86::eax, *target);
    as_.mov(x86::ecx, step.site);
    as_.mov(context_field(offsetof(Context, engine.budget_at_request), 8), kBudgetRegister);
    emit_call(Profiler::note_jump);
  }

  void emit_body(Copy copy) {
    for (std::size_t position = 0; position < block_.steps.size(); ++position) {
      emit_step(position, copy);
    }
    if (block_.steps.back().in.kind() == Kind::Jalr) return;
    if (block_.loops_at(block_.end) || exit_labels_.contains({&block_.end, false})) {
      as_.jmp(label_for(block_.end));
    } else {
      as_.bind(exit_labels_[{&block_.end, false}] = as_.newLabel());
      emit_exit(block_.end, false);
    }
  }

  void emit_step(std::size_t position, Copy copy) {
    Superblock::Step& step = block_.steps[position];
    const Instruction& in = step.in;
    switch (in.kind()) {
      case Kind::Lui: return registers_.write_constant(in.rd, in.imm);
      case Kind::Auipc: return registers_.write_constant(in.rd, step.before.pc + in.imm);
      case Kind::Jal:
        registers_.write_constant(in.rd, step.before.pc + in.length);
        return emit_profiled_jump(step, step.before.pc + in.imm);
      case Kind::Jalr: return emit_jalr(position);
      case Kind::Branch: as_.j(emit_comparison(in, registers_, as_), label_for(step.taken)); return;
      case Kind::Divide: return emit_divide(position);
      case Kind::Offload: return emit_offload(position);
      case Kind::Load:
      case Kind::Store:
        return copy == Copy::Quick ? emit_quick_access(position) : emit_careful_access(position);
      default:
        if (StackMark::may_lower(in)) return emit_lower_stack(in);
        if (!emit_arithmetic(in, registers_, as_)) emit_computation(in);
    }
  }

  template <class Function>
  void emit_call(Function* function) {
    const void* caller = arena_.caller_of(reinterpret_cast<const void*>(function));
    out_of_room_ |= caller == nullptr;
    as_.call(asmjit::imm(caller));
  }

  void emit_computation(const Instruction& in) {
    registers_.copy_to(x86::eax, in.rs1);
    if (in.kind() == Kind::AluImm) {
      as_.mov(x86::ecx, in.imm);
    } else {
      registers_.copy_to(x86::ecx, in.rs2);
    }
    emit_call(in.row().compute);
    registers_.write(in.rd, x86::eax);
  }

  void emit_lower_stack(const Instruction& in) {
    const Label done = as_.newLabel();
    emit_stack_step(in, registers_, as_,
                    defer([this, done] { emit_stack_mark(registers_, as_, done); }));
    as_.bind(done);
  }

  void emit_divide(std::size_t position) {
    const Instruction& in = block_.steps[position].in;
    registers_.copy_to(x86::ecx, in.rs2);
    emit_checkpoint(block_.before(position));
    emit_call(is_signed_divide(in.row()) ? call_divider<true> : call_divider<false>);
    emit_stall(position);
    emit_computation(in);
    emit_deadline_test(position);
  }

  void emit_offload(std::size_t position) {
    const Instruction& in = block_.steps[position].in;
    emit_checkpoint(block_.before(position));
    as_.mov(x86::rax, asmjit::imm(&block_.offloads[in.imm]));
    as_.mov(context_field(offsetof(Context, engine.site), 8), x86::rax);
    if (!block_.offloads[in.imm].is_vector) {
      as_.mov(context_field(offsetof(Context, engine.third_operand), 4),
              registers_.read(in.rs3, x86::eax));
    }
    registers_.copy_to(x86::eax, in.rs1);
    registers_.copy_to(x86::ecx, in.rs2);
    emit_call(call_coprocessor);
    emit_outcome(position);
  }

  // Emits the code that handles a callout's stall and result.
  void emit_outcome(std::size_t position) {
    as_.cmp(x86::eax, static_cast<i32>(kNeedsSlowPath));
    as_.je(label_for(block_.before(position), true));
    emit_stall(position);
    const Superblock::Step& step = block_.steps[position];
    const Instruction& in = step.in;
    if (step.leaves_if_split()) {  // This comes first, since a load may overwrite its base.
      registers_.copy_to(x86::ecx, in.rs1);
      as_.add(x86::ecx, in.imm % 4);
    }
    if (in.rd != 0) {
      const x86::Gpd value = registers_.destination(in.rd);
      as_.mov(value, context_field(offsetof(Context, engine.result), 4));
      registers_.write(in.rd, value);
    }
    if (step.leaves_if_split()) {
      as_.and_(x86::ecx, 3);
      as_.cmp(x86::ecx, 4 - access_size(in.row()));
      as_.ja(label_for(step.taken));
    }
    emit_deadline_test(position);
  }

  // Takes eax cycles from the budget.
  void emit_stall(std::size_t position) {
    if (profiles_) {
      as_.mov(x86::ecx, block_.steps[position].before.pc);
      emit_call(Profiler::note_stall);
    }
    as_.mov(x86::eax, x86::eax);
    as_.sub(kBudgetRegister, x86::rax);
  }

  // Leaves after an instruction whose stall may have moved the next ones past the deadline.
  void emit_deadline_test(std::size_t position) {
    as_.mov(x86::rax, context_field(offsetof(Context, engine.overdraft), 8));
    as_.add(x86::rax, kBudgetRegister);
    as_.js(label_for(block_.before(position + 1)));
  }

  void emit_quick_access(std::size_t position) {
    const Instruction& in = block_.steps[position].in;
    if (groups_[position]) {
      careful_entries_[position] = as_.newLabel();
      accesses_.emit_test(*groups_[position], in.rs1, careful_entries_[position]);
      if (pmp_ != nullptr) {
        emit_grant_test(block_.steps[position], *groups_[position], *pmp_,
                        careful_entries_[position], registers_, as_);
      }
    }
    accesses_.emit_transfer(in);
  }

  // Leaves an access that the PMP refuses to the slow path.
  void emit_pmp_check(const Superblock::Step& step) {
    const Label permitted = as_.newLabel();
    const Label renew = defer([this, &step, permitted] {
      emit_renewal_arguments(step, registers_, as_);
      emit_call(renew_grant);
      as_.test(x86::eax, x86::eax);
      as_.jz(label_for(step.before, true));
      as_.jmp(permitted);
    });
    emit_grant_test(step, single_access(step.in), *pmp_, renew, registers_, as_);
    as_.bind(permitted);
  }

  void emit_careful_access(std::size_t position) {
    const Instruction& in = block_.steps[position].in;
    if (careful_entries_[position].isValid()) as_.bind(careful_entries_[position]);
    if (pmp_ != nullptr) emit_pmp_check(block_.steps[position]);
    const Label done = as_.newLabel();
    const Label by_callout = defer([this, &in, position, done] {
      const i64 cycles_to_come = block_.cycles_after_request(position);
      if (!retimes_) accesses_.emit_other_windows(in, cycles_to_come, done);
      emit_checkpoint(block_.before(position));
      accesses_.emit_arguments(in, cycles_to_come);
      emit_call(memory_callout_for(in));
      emit_outcome(position);
      as_.jmp(done);
    });
    accesses_.emit_test(single_access(in), in.rs1, by_callout);
    accesses_.emit_transfer(in);
    as_.bind(done);
  }

  void emit_jalr(std::size_t position) {
    Superblock::Step& step = block_.steps[position];
    const Instruction& in = step.in;
    const Label slow = label_for(step.before, true);
    if (block_.is_followed_return(position)) {
      as_.emit(x86::Inst::kIdCmp, registers_.operand(in.rs1),
               static_cast<i32>(block_.before(position + 1).pc));
      as_.jne(slow);
      return emit_profiled_jump(step, block_.before(position + 1).pc);
    }
    as_.lea(x86::eax, x86::ptr(registers_.read(in.rs1, x86::eax).r64(), static_cast<i32>(in.imm)));
    as_.and_(x86::eax, -2);
    as_.cmp(x86::eax, static_cast<i32>(step.before.pc));
    as_.je(slow);
    if (jumps_to_words_) {
      as_.test(x86::al, 2);
      as_.jnz(slow);
    }
    registers_.write_constant(in.rd, step.before.pc + in.length);
    emit_profiled_jump(step);
    emit_exit(step.taken, false);
  }

  Label label_for(const Exit& exit, bool needs_slow_path = false) {
    const bool loops = block_.is_plain_loop(exit) && !keeps_history_;
    if (loops && !retimes_) return head_;
    Label& label = exit_labels_[{&exit, needs_slow_path}];
    if (label.isValid()) return label;
    label = defer([this, &exit, loops, needs_slow_path] {
      if (!loops) return emit_exit(exit, needs_slow_path);
      emit_settlement(exit);
      as_.jmp(head_);
    });
    return label;
  }

  // An indirect exit has its target in eax.
  void emit_exit(const Exit& exit, bool needs_slow_path) {
    emit_settlement(exit);
    registers_.emit_exit();
    emit_count(exit.count);
    if (keeps_history_) emit_history_entry(exit);

    const Label unlinked = as_.newLabel();
    if (exit.kind == Exit::Kind::Jump) {
      as_.long_().jmp(unlinked);
      open_jumps_.emplace_back(&exit, as_.offset());
    } else if (uses_jump_cache(exit)) {
      emit_cached_jump(unlinked);
    }
    as_.bind(unlinked);
    if (exit.kind == Exit::Kind::Indirect) {
      as_.mov(context_field(offsetof(Context, hart.pc), 4), x86::eax);
    }
    emit_departure(exit, needs_slow_path);
  }

  void emit_history_entry(const Exit& exit) {
    const x86::Mem next =
        context_field(offsetof(Context, hart.history) + offsetof(History, next), 1);
    const auto halves =
        std::bit_cast<std::array<i32, 2>>(u64{reinterpret_cast<std::uintptr_t>(&exit)});
    as_.movzx(x86::ecx, next);
    as_.inc(next);
    for (std::size_t half = 0; half < halves.size(); ++half) {
      const std::size_t offset =
          offsetof(Context, hart.history) + offsetof(History, entries) + 4 * half;
      as_.mov(x86::dword_ptr(kContextRegister, x86::rcx, 3, static_cast<i32>(offset)),
              halves[half]);
    }
  }

  void emit_cached_jump(const Label& miss) {
    static_assert(sizeof(JumpCacheEntry) == 16);
    as_.mov(x86::ecx, x86::eax);
    as_.and_(x86::ecx, 2 * (kJumpCacheEntries - 1));
    as_.shl(x86::ecx, 3);
    as_.add(x86::rcx, context_field(offsetof(Context, engine.jump_cache), 8));
    as_.cmp(x86::eax, x86::dword_ptr(x86::rcx, offsetof(JumpCacheEntry, pc)));
    as_.jne(miss);
    as_.jmp(x86::qword_ptr(x86::rcx, offsetof(JumpCacheEntry, code)));
  }

  void emit_departure(const Exit& exit, bool needs_slow_path) {
    as_.mov(x86::rax, asmjit::imm(&exit));
    as_.mov(x86::ecx, needs_slow_path ? 1 : 0);
    as_.jmp(asmjit::imm(arena_.leave()));
  }

  void emit_add_events(const EventCounts& events) {
    const auto halves = std::bit_cast<std::array<Lanes, 2>>(events);
    for (std::size_t half = 0; half < halves.size(); ++half) {
      if (halves[half] == Lanes{}) continue;
      Label& constant = constants_[halves[half]];
      if (!constant.isValid()) constant = as_.newLabel();
      as_.paddw(kEventRegisters[half], x86::xmmword_ptr(constant));
    }
  }

  void emit_constants() {
    as_.align(asmjit::AlignMode::kData, sizeof(Lanes));
    for (const auto& [lanes, label] : constants_) {
      as_.bind(label);
      as_.embed(lanes.data(), sizeof lanes);
    }
  }

  Superblock& block_;
  bool keeps_history_;
  bool profiles_;
  const Pmp* pmp_;
  bool jumps_to_words_;
  bool retimes_;
  CodeArena& arena_;
  Assembly assembly_;
  x86::Assembler& as_;
  RegisterMap registers_;
  AccessEmitter accesses_;
  std::vector<std::optional<AccessGroup>> groups_;
  std::vector<Label> careful_entries_;
  Label head_;
  std::map<std::pair<const Exit*, bool>, Label> exit_labels_;
  std::map<Lanes, Label> constants_;
  std::deque<std::function<void()>> deferred_;
  std::vector<std::pair<const Exit*, std::size_t>> open_jumps_;
  bool out_of_room_ = false;
};

}  // namespace

std::optional<CompiledBlock> compile_block(Superblock& block, const Context& context,
                                           CodeArena& arena) {
  return BlockCompiler(block, context, arena).compile();
}

}  // namespace pqvp::core
