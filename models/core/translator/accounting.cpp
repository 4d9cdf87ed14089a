#include "models/core/translator/accounting.hpp"

#include "models/core/engine/retimer.hpp"

namespace pqvp::core {
namespace {

void emit_history_entry(const Exit& exit, x86::Assembler& as) {
  const x86::Mem next = context_field(offsetof(Context, hart.history) + offsetof(History, next), 1);
  const auto halves =
      std::bit_cast<std::array<i32, 2>>(u64{reinterpret_cast<std::uintptr_t>(&exit)});
  as.movzx(x86::ecx, next);
  as.inc(next);
  for (std::size_t half = 0; half < halves.size(); ++half) {
    const std::size_t offset =
        offsetof(Context, hart.history) + offsetof(History, entries) + 4 * half;
    as.mov(x86::dword_ptr(kContextRegister, x86::rcx, 3, static_cast<i32>(offset)), halves[half]);
  }
}

x86::Mem field_of(const x86::Gpq& stretch, std::size_t offset, u32 size = 8) {
  return x86::ptr(stretch, static_cast<i32>(offset), size);
}

// Applies the stretch in that register if it fits. It changes rcx.
void emit_stretch(const x86::Gpq& stretch, bool has_outcomes, const asmjit::Label& otherwise,
                  x86::Assembler& as) {
  const x86::Mem state = context_field(offsetof(Context, engine.timing_state), 8);
  as.mov(x86::rcx, state);
  as.cmp(x86::rcx, field_of(stretch, offsetof(Stretch, state)));
  as.jne(otherwise);
  if (has_outcomes) {
    const x86::Mem outcomes = context_field(offsetof(Context, engine.outcomes), 8);
    as.mov(x86::rcx, outcomes);
    as.cmp(x86::rcx, field_of(stretch, offsetof(Stretch, outcomes)));
    as.jne(otherwise);
    as.mov(outcomes, 0);
  }
  as.mov(x86::rcx, field_of(stretch, offsetof(Stretch, next_state)));
  as.mov(state, x86::rcx);
  as.add(kBudgetRegister, field_of(stretch, offsetof(Stretch, refund)));
  for (std::size_t half = 0; half < kEventRegisters.size(); ++half) {
    as.paddw(kEventRegisters[half], field_of(stretch, offsetof(Stretch, events) + 16 * half, 16));
  }
}

// For the exit in rax: tries the first stretch in its bucket, and then calls the retimer. Every
// 256th time it calls anyway, so that the stretch that the exit tries first is mostly a common one.
const void* second_try(Emitter& out) {
  const void* const retimer = out.arena.caller_of(reinterpret_cast<const void*>(Retimer::leave));
  return out.arena.routine(out.context.retimer, [&](x86::Assembler& as) {
    const asmjit::Label otherwise = as.newLabel();
    as.push(x86::rdx);
    as.inc(context_field(offsetof(Context, engine.second_tries), 1));
    as.jz(otherwise);
    as.imul(x86::rdx, context_field(offsetof(Context, engine.outcomes), 8),
            Retimer::kOutcomeSpread);
    as.mov(x86::ecx, context_field(offsetof(Context, engine.timing_state), 4));
    as.add(x86::rdx, x86::rax);
    as.lea(x86::rdx, x86::ptr(x86::rdx, x86::rcx));
    as.mov(x86::rcx, Retimer::kHashFactor);
    as.imul(x86::rdx, x86::rcx);
    as.shr(x86::rdx, 64 - Retimer::kBucketBits);
    as.mov(x86::rcx, asmjit::imm(out.context.retimer->buckets()));
    as.mov(x86::rdx, x86::qword_ptr(x86::rcx, x86::rdx, 3));
    as.test(x86::rdx, x86::rdx);
    as.jz(otherwise);
    as.cmp(x86::rax, field_of(x86::rdx, offsetof(Stretch, exit)));
    as.jne(otherwise);
    emit_stretch(x86::rdx, true, otherwise, as);
    as.pop(x86::rdx);
    as.ret();
    as.bind(otherwise);
    as.pop(x86::rdx);
    as.jmp(asmjit::imm(retimer));
  });
}

void emit_retiming(Exit& exit, Emitter& out) {
  x86::Assembler& as = out.as;
  const asmjit::Label done = as.newLabel();
  const asmjit::Label differs = out.append([&exit, &out, done] {
    out.as.mov(x86::rax, asmjit::imm(&exit));
    out.as.call(asmjit::imm(second_try(out)));
    out.as.jmp(done);
  });
  out.context.retimer->prepare(exit);
  if (exit.by_stalls == nullptr) {
    as.mov(x86::rax, x86::qword_ptr_abs(reinterpret_cast<std::uintptr_t>(&exit.stretch)));
  } else {  // This is Retimer::stalls_index.
    const x86::Mem outcomes = context_field(offsetof(Context, engine.outcomes), 8);
    as.mov(x86::rcx, outcomes);
    as.shr(x86::ecx, 5);
    as.add(x86::rcx, outcomes);
    as.and_(x86::ecx, Retimer::kStallsIndices - 1);
    as.mov(x86::rax, asmjit::imm(exit.by_stalls));
    as.mov(x86::rax, x86::qword_ptr(x86::rax, x86::rcx, 3));
  }
  emit_stretch(x86::rax, exit.block->outcome_bits != 0, differs, as);
  as.bind(done);
}

}  // namespace

void emit_payment(const Superblock& block, Emitter& out) {
  if (out.context.retimer == nullptr) out.add_events(block.expected.events);
  out.as.sub(kBudgetRegister, block.expected.cycles);
}

void emit_withdrawal(const Superblock& block, Emitter& out) {
  if (out.context.retimer == nullptr) out.add_events(EventCounts() - block.expected.events);
}

bool needs_settlement(const Exit& exit, const Context& context) {
  return exit.spent != exit.block->expected || context.retimer != nullptr ||
         context.counts_exits() || context.hart.history.covers_translated_code;
}

void emit_settlement(Exit& exit, const Superblock* next, Emitter& out) {
  x86::Assembler& as = out.as;
  if (out.context.hart.history.covers_translated_code) emit_history_entry(exit, as);
  if (out.context.counts_exits()) {
    as.mov(x86::rcx, asmjit::imm(&exit.count));
    as.inc(x86::qword_ptr(x86::rcx));
  }
  if (out.context.retimer != nullptr) {
    const x86::Mem target = context_field(offsetof(Context, hart.pc), 4);
    if (exit.kind == Exit::Kind::Indirect) as.mov(target, x86::eax);
    emit_retiming(exit, out);
    if (exit.kind == Exit::Kind::Indirect) as.mov(x86::eax, target);
    if (next != nullptr) emit_payment(*next, out);
    return;
  }
  const Tally& paid = exit.block->expected;
  Tally due = next != nullptr ? next->expected : Tally();
  due.events += exit.spent.events - paid.events;
  const i64 cycles = i64{due.cycles} + exit.spent.cycles - paid.cycles;
  out.add_events(due.events);
  if (cycles != 0 || next != nullptr) as.sub(kBudgetRegister, cycles);
}

}  // namespace pqvp::core
