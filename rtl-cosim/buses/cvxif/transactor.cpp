#include "rtl-cosim/buses/cvxif/transactor.hpp"

namespace pqvp::cvxif {

OffloadResponse Transactor::offload(const OffloadRequest& request, Watchdog& watchdog) {
  u64 cycles = 0;
  while (stalls_() && stalls_()) cycles += offer_decoy(stalls_() ? request : last_accepted_);

  CpuPins cpu = begin_offer(request.instruction);
  bool committed = false;
  bool rejected = false;
  for (; !watchdog.expires(); ++cycles) {
    if (cpu.issue_valid) supply_operands(cpu, request);
    cpu.commit_valid = false;
    if (!committed && !stalls_()) cpu.commit(tag_);
    committed |= cpu.commit_valid;
    cpu.result_ready = !stalls_();

    const CoprocessorPins coprocessor = port_.cycle(cpu);
    if (cpu.issue_valid && coprocessor.issue_ready) {
      rejected = !coprocessor.accept;
      cpu.end_offer();
    }
    if (rejected && committed) return {.cycles = cycles};
    // The checker has made sure that a result belongs to this instruction.
    if (coprocessor.result_valid && cpu.result_ready) {
      last_accepted_ = request;
      const Result& result = coprocessor.result;
      return {.accepted = true,
              .writes_rd = result.we,
              .result = result.we ? result.data : 0,
              .cycles = cycles,
              .traps = result.exc,
              .cause = result.exccode,
              .trap_value = result.tval};
    }
  }
  rtl_.hang(cpu.issue_valid ? "it has neither accepted nor rejected the instruction"
                            : "it accepted the instruction but has given no result",
            cycles);
}

CpuPins Transactor::begin_offer(u32 instruction) {
  tag_.id = static_cast<u8>((tag_.id + 1) % port_.ids());
  CpuPins cpu{.result_ready = true};
  cpu.offer(tag_, instruction, {});
  cpu.rs_valid = 0;
  return cpu;
}

// A stalled operand carries a wrong value, to expose RTL that samples it before it is valid.
void Transactor::supply_operands(CpuPins& cpu, const OffloadRequest& request) {
  for (unsigned i = 0; i < kOperands; ++i) {
    if (bits(cpu.rs_valid, i, i) != 0) continue;
    const bool late = stalls_();
    cpu.rs[i] = late ? ~request.operands[i] : request.operands[i];
    if (!late) cpu.rs_valid |= static_cast<u8>(1U << i);
  }
}

// Offers an instruction that must have no effect: it is killed if the RTL accepts it in time, and
// otherwise withdrawn. It is a real one, so running it would change the state. Returns its cycles.
u64 Transactor::offer_decoy(const OffloadRequest& decoy) {
  CpuPins cpu = begin_offer(decoy.instruction);
  u64 cycles = 0;
  bool issued = false;
  bool killed = false;
  do {
    supply_operands(cpu, decoy);
    cpu.commit_valid = false;
    if (!killed && stalls_()) cpu.kill(tag_);
    killed |= cpu.commit_valid;
    issued = port_.cycle(cpu).issue_ready;
    ++cycles;
  } while (!issued && stalls_());

  cpu.end_offer();
  for (; issued && !killed; ++cycles) {
    killed = !stalls_();
    if (killed) cpu.kill(tag_);
    port_.cycle(cpu);
  }
  return cycles;
}

void Transactor::finish() {
  constexpr int kQuietCycles = 32;
  for (int i = 0; i < kQuietCycles; ++i) idle_cycle();
  port_.check_drained();
}

}  // namespace pqvp::cvxif
