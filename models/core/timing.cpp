#include "models/core/timing.hpp"

#include "models/core/csr_file.hpp"

namespace pqvp::core {
namespace {

constexpr u32 kTakenBranchCycles = 3;
constexpr u32 kSlowCsrCycles = 4;

bool answers_from_memory(Kind kind) {
  return kind == Kind::Load || kind == Kind::LoadReserved || kind == Kind::StoreConditional ||
         kind == Kind::Amo;
}

bool redirects(Kind kind) {
  return kind == Kind::Jal || kind == Kind::Jalr || kind == Kind::Fence || kind == Kind::FenceI ||
         kind == Kind::Mret;
}

void count_events(const Instruction& in, bool branch_taken, EventCounts& events) {
  const Kind kind = in.kind();
  ++events[kRetired];
  if (in.length == 2) ++events[kCompressed];
  if (kind == Kind::Load || kind == Kind::LoadReserved || kind == Kind::Amo) ++events[kLoads];
  if (kind == Kind::Store || kind == Kind::StoreConditional || kind == Kind::Amo) ++events[kStores];
  if (kind == Kind::Jal || kind == Kind::Jalr) ++events[kJumps];
  if (kind == Kind::Branch) ++events[kBranches];
  if (branch_taken) ++events[kTakenBranches];
}

// The cycles that an instruction waits in ID for the ones before it.
u32 hazard_stall(const Instruction& in, const Pipeline& pipeline, EventCounts& events) {
  if (in.kind() == Kind::Jalr && in.rs1 != 0 &&
      (in.rs1 == pipeline.written || in.rs1 == pipeline.loaded_earlier)) {
    ++events[kJalrHazards];
    if (in.rs1 != pipeline.loaded) return 1;
    ++events[kLoadUseHazards];
    return 2;
  }
  const u8 loaded = pipeline.loaded;
  const bool overwrites = in.rd == loaded && !answers_from_memory(in.kind());
  if (loaded != 0 && (in.rs1 == loaded || in.rs2 == loaded || in.rs3 == loaded || overwrites)) {
    ++events[kLoadUseHazards];
    return 1;
  }
  return 0;
}

}  // namespace

void Timing::charge(const Instruction& in, u32 pc, bool branch_taken, Pipeline& pipeline,
                    Tally& tally) const {
  count_events(in, branch_taken, tally.events);
  if (!pipelined_) {
    ++tally.cycles;
    pipeline = kRedirected;  // Any constant will do, and this one keeps loops in one superblock.
    return;
  }

  const bool slow_csr = in.kind() == Kind::Csr && is_slow_csr(in.imm);
  const u32 stall = hazard_stall(in, pipeline, tally.events);
  u32 own = slow_csr ? kSlowCsrCycles : in.row().cycles;
  if (branch_taken) own = kTakenBranchCycles;
  // A link into the base register looks like a hazard on it, and holds the target back.
  if (in.kind() == Kind::Jalr && in.rd == in.rs1 && in.rd != 0) ++own;
  const u32 fetch_wait = pipeline.redirected && in.length == 4 && (pc & 2) != 0 ? 1 : 0;
  const u32 bubbles = branch_taken || redirects(in.kind()) ? own - 1 : 0;

  tally.cycles += fetch_wait + stall + own;
  tally.events[kFetchWaitCycles] += static_cast<u16>(fetch_wait);
  tally.events[kHazardCycles] += static_cast<u16>(fetch_wait + stall + bubbles);

  if (branch_taken || redirects(in.kind())) {
    pipeline = kRedirected;
  } else if (slow_csr) {
    pipeline = {};
  } else {
    pipeline = {.written = in.rd,
                .loaded = answers_from_memory(in.kind()) ? in.rd : u8{0},
                .loaded_earlier = stall + own == 1 ? pipeline.loaded : u8{0}};
  }
}

}  // namespace pqvp::core
