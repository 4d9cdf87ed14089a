#include "models/core/profile/execution_counts.hpp"

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

ExecutionCounts::Count ExecutionCounts::at(u32 pc) const {
  const auto found = by_address_.find(pc);
  return found == by_address_.end() ? Count() : found->second;
}

void ExecutionCounts::collect(const Superblock& block) {
  block.for_each_counted_step([this](const Step& step, u64 going_on, u64 taken) {
    Count& count = by_address_[step.pc];
    count.runs += going_on + taken;
    if (step.in.kind() == Kind::Branch) count.taken += taken;
  });
}

void ExecutionCounts::add(const Instruction& in, u32 pc, u64 times) {
  Count& count = by_address_[pc];
  count.runs += times;
  if (in.kind() == Kind::Branch && in.row().compute(hart_.x[in.rs1], hart_.x[in.rs2]) != 0) {
    count.taken += times;
  }
}

void ExecutionCounts::trapped(const Trap& trap) {
  if (!is_interrupt(trap.cause) && trap.cause != Cause::FetchFault) ++by_address_[trap.pc].runs;
}

}  // namespace pqvp::core
