#include "rtl-cosim/cvxif/transactor.hpp"

#include <fmt/core.h>

#include "models/common/errors.hpp"

namespace pqvp::cvxif {

OffloadResponse Transactor::offload(const OffloadRequest& request) {
  tag_.id = static_cast<u8>((tag_.id + 1) % kIds);
  CpuPins cpu{.result_ready = true};
  cpu.offer(tag_, request.instruction, request.operands);
  cpu.commit(tag_);

  for (u64 cycles = 0; cycles < watchdog_cycles_; ++cycles) {
    const CoprocessorPins coprocessor = port_.cycle(cpu);
    cpu.commit_valid = false;
    if (cpu.issue_valid && coprocessor.issue_ready) {
      if (!coprocessor.accept) return {.cycles = cycles};
      cpu.end_offer();
    }
    // The checker has made sure that a result belongs to this instruction.
    if (coprocessor.result_valid) {
      const Result& result = coprocessor.result;
      return {.accepted = true,
              .writes_rd = result.we,
              .result = result.we ? result.data : 0,
              .cycles = cycles};
    }
  }
  throw Mismatch(fmt::format("{}: the RTL hangs: {} after {} cycles", block_,
                             cpu.issue_valid
                                 ? "it has neither accepted nor rejected the instruction"
                                 : "it accepted the instruction but has given no result",
                             watchdog_cycles_));
}

void Transactor::finish() {
  constexpr int kQuietCycles = 32;
  for (int i = 0; i < kQuietCycles; ++i) idle_cycle();
  port_.check_drained();
}

}  // namespace pqvp::cvxif
