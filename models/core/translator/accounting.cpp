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

// Applies the stretch that last ended at this exit if it fits, and otherwise asks the retimer.
void emit_retiming(Exit& exit, Emitter& out) {
  x86::Assembler& as = out.as;
  const auto field = [](std::size_t offset, u32 size) {
    return x86::ptr(x86::rax, static_cast<i32>(offset), size);
  };
  const asmjit::Label done = as.newLabel();
  const asmjit::Label differs = out.defer([&exit, &out, done] {
    out.as.mov(x86::rax, asmjit::imm(&exit));
    out.call(Retimer::leave);
    out.as.jmp(done);
  });
  out.context.retimer->prepare(exit);
  as.mov(x86::rax, x86::qword_ptr_abs(reinterpret_cast<std::uintptr_t>(&exit.stretches)));
  const x86::Mem state = context_field(offsetof(Context, engine.timing_state), 8);
  as.mov(x86::rcx, state);
  as.cmp(x86::rcx, field(offsetof(Stretch, state), 8));
  as.jne(differs);
  if (exit.block->outcome_bits != 0) {
    const x86::Mem outcomes = context_field(offsetof(Context, engine.outcomes), 8);
    as.mov(x86::rcx, outcomes);
    as.cmp(x86::rcx, field(offsetof(Stretch, outcomes), 8));
    as.jne(differs);
    as.mov(outcomes, 0);
  }
  as.mov(x86::rcx, field(offsetof(Stretch, next_state), 8));
  as.mov(state, x86::rcx);
  as.add(kBudgetRegister, field(offsetof(Stretch, refund), 8));
  for (std::size_t half = 0; half < kEventRegisters.size(); ++half) {
    as.paddw(kEventRegisters[half], field(offsetof(Stretch, events) + 16 * half, 16));
  }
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
         context.profiler != nullptr || context.hart.history.covers_translated_code;
}

void emit_settlement(Exit& exit, const Superblock* next, Emitter& out) {
  x86::Assembler& as = out.as;
  if (out.context.hart.history.covers_translated_code) emit_history_entry(exit, as);
  if (out.context.retimer != nullptr) {
    const x86::Mem target = context_field(offsetof(Context, hart.pc), 4);
    if (exit.kind == Exit::Kind::Indirect) as.mov(target, x86::eax);
    emit_retiming(exit, out);
    if (exit.kind == Exit::Kind::Indirect) as.mov(x86::eax, target);
    if (next != nullptr) emit_payment(*next, out);
    return;
  }
  if (out.context.profiler != nullptr) {
    as.mov(x86::rcx, asmjit::imm(&exit.count));
    as.inc(x86::qword_ptr(x86::rcx));
  }
  const Tally& paid = exit.block->expected;
  Tally due = next != nullptr ? next->expected : Tally();
  due.events += exit.spent.events - paid.events;
  const i64 cycles = i64{due.cycles} + exit.spent.cycles - paid.cycles;
  out.add_events(due.events);
  if (cycles != 0 || next != nullptr) as.sub(kBudgetRegister, cycles);
}

}  // namespace pqvp::core
