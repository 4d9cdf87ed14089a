#include "rtl-cosim/buses/cvxif/transactor.hpp"

namespace pqvp::cvxif {

Transactor::Transactor(RtlInstance& rtl, Stalls stalls, const std::string& prefix)
    : rtl_(rtl), port_(rtl, prefix) {
  if (const std::optional<u32> seed = stalls.draw_seed()) restless_.emplace(rtl, port_, *seed);
}

OffloadResponse Transactor::offload(const OffloadRequest& request, Watchdog& watchdog) {
  if (restless_) return restless_->offload(request, watchdog);
  tag_.id = static_cast<u8>((tag_.id + 1) % port_.ids());
  CpuPins cpu{.result_ready = true};
  cpu.offer(tag_, request.instruction, request.operands);
  cpu.commit(tag_);
  u64 cycles = 0;
  for (bool only_waits = false; !watchdog.expires(); ++cycles) {
    if (only_waits) {
      if (const std::optional<Result> result = port_.repeat_cycle(cpu)) {
        return response_to(*result, cycles);
      }
      continue;
    }
    only_waits = !cpu.issue_valid;
    const CoprocessorPins coprocessor = port_.cycle(cpu);
    cpu.commit_valid = false;
    if (cpu.issue_valid && coprocessor.issue_ready) {
      if (!coprocessor.accept) return {.cycles = cycles};
      cpu.end_offer();
    }
    // The checker has made sure that a result belongs to this instruction.
    if (coprocessor.result_valid) return response_to(coprocessor.result, cycles);
  }
  rtl_.hang(complaint_of_hang(!cpu.issue_valid), cycles);
}

void Transactor::finish() {
  constexpr int kQuietCycles = 32;
  if (restless_) restless_->drain();
  for (int i = 0; i < kQuietCycles; ++i) port_.idle_cycle();
  port_.check_drained();
}

}  // namespace pqvp::cvxif
