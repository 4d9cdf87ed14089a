#include "models/core/hart/timing.hpp"

#include "models/core/hart/csr_file.hpp"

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

void count_events(const Instruction& in, bool branch_taken, auto& events) {
  ++events[kRetired];
  if (in.length == 2) ++events[kCompressed];
  switch (in.kind()) {
    case Kind::Amo: ++events[kStores]; [[fallthrough]];
    case Kind::Load:
    case Kind::LoadReserved: ++events[kLoads]; break;
    case Kind::Store:
    case Kind::StoreConditional: ++events[kStores]; break;
    case Kind::Jal:
    case Kind::Jalr: ++events[kJumps]; break;
    case Kind::Branch: ++events[kBranches]; break;
    default: break;
  }
  if (branch_taken) ++events[kTakenBranches];
}

// The destination register for the write-after-load hazard check. That check applies to x0 too, so
// x0 is 32 here and 0 means no destination.
u8 destination(const Instruction& in) {
  constexpr u8 kX0 = 32;
  if (in.rd != 0 || in.kind() == Kind::Offload) return in.rd;
  const Format format = in.row().format;
  return format == Format::Store || format == Format::B || format == Format::Bare ? 0 : kX0;
}

// How long EX stands empty before an instruction.
struct Delay {
  u32 cycles = 0;
  // Whether a jump is still in ID a cycle after it has redirected the fetch.
  bool covers_jump = false;
};

// A 32-bit jump target that is not word-aligned needs two fetches, which leaves a bubble in ID.
Delay wait_for_split_target(const Pipeline& pipeline, auto& events) {
  ++events[kFetchWaitCycles];
  if (!pipeline.relinked) return {1};
  ++events[kJalrHazards];
  return {2};
}

[[gnu::always_inline]] inline Delay wait_in_id(const Instruction& in, u32 pc,
                                               const Pipeline& pipeline, auto& events) {
  if (pipeline.redirected && in.length == 4 && (pc & 2) != 0) {
    return wait_for_split_target(pipeline, events);
  }
  bool covers_jump = pipeline.overrun != 0;
  if (in.kind() == Kind::Jalr && in.rs1 != 0) {
    if (in.rs1 == pipeline.loaded) {
      ++events[kJalrHazards];
      ++events[kLoadUseHazards];
      return {2};
    }
    // A load in WB finishes in one cycle, even if the instruction in EX takes longer.
    if (in.rs1 == pipeline.written || (in.rs1 == pipeline.loaded_earlier && !covers_jump)) {
      ++events[kJalrHazards];
      return {1};
    }
    if (in.rs1 == pipeline.loaded_earlier) covers_jump = pipeline.overrun > 1;
  }
  const u8 loaded = pipeline.loaded;
  if (loaded != 0 && (in.rs1 == loaded || in.rs2 == loaded || in.rs3 == loaded ||
                      (destination(in) == loaded && !answers_from_memory(in.kind())))) {
    ++events[kLoadUseHazards];
    return {1, true};
  }
  return {0, covers_jump};
}

}  // namespace

void Timing::charge_delay(const Instruction& in, u32 pc, Pipeline& pipeline, Tally& tally) const {
  const u32 cycles = pipelined_ ? wait_in_id(in, pc, pipeline, tally.events).cycles : 0;
  if (cycles == 0) return;
  tally.cycles += cycles;
  tally.events[kHazardCycles] += static_cast<u16>(cycles);
  pipeline = {};
}

template <class Cost>
void Timing::charge(const Instruction& in, u32 pc, bool branch_taken, Pipeline& pipeline,
                    Cost& cost) const {
  count_events(in, branch_taken, cost.events);
  if (!pipelined_) {
    ++cost.cycles;
    pipeline = kRedirected;  // Any constant state keeps a loop in one superblock.
    return;
  }

  const Kind kind = in.kind();
  const Delay delay = wait_in_id(in, pc, pipeline, cost.events);
  const u8 loaded_earlier = delay.cycles == 0 ? pipeline.loaded : 0;
  u32 own = in.row().cycles;
  u32 bubbles = 0;
  if (branch_taken || redirects(kind)) {
    // A jalr stays in ID until its target arrives, so with rd == rs1 it stalls on its own result.
    const bool relinks = kind == Kind::Jalr && in.rd == in.rs1 && in.rd != 0;
    if (is_jump(in) && delay.covers_jump) {
      pipeline = {.written = in.rd,
                  .loaded_earlier = loaded_earlier,
                  .redirected = true,
                  .relinked = relinks};
    } else {
      bubbles = (branch_taken ? kTakenBranchCycles : own) - 1 + (relinks ? 1 : 0);
      if (relinks) ++cost.events[kJalrHazards];
      pipeline = kRedirected;
    }
    own = 1;
  } else if (kind == Kind::Csr && is_slow_csr(in.imm)) {
    own = kSlowCsrCycles;
    pipeline = {};
  } else if (kind == Kind::Wfi || kind == Kind::Ebreak) {
    pipeline = {};
  } else {
    pipeline = {.written = in.rd,
                .loaded = answers_from_memory(kind) ? destination(in) : u8{0},
                .loaded_earlier = loaded_earlier,
                .overrun = static_cast<u8>((own - 1) & 0x3f)};
  }
  cost.cycles += delay.cycles + own + bubbles;
  cost.events[kHazardCycles] += static_cast<u16>(delay.cycles + bubbles);
}

template void Timing::charge(const Instruction&, u32, bool, Pipeline&, Tally&) const;
template void Timing::charge(const Instruction&, u32, bool, Pipeline&, Totals&) const;

}  // namespace pqvp::core
