#pragma once

#include <bit>

#include "models/core/decoder.hpp"
#include "models/core/events.hpp"

namespace pqvp::core {

// What earlier instructions have left in the pipeline that can delay the next one.
struct Pipeline {
  u8 written = 0;         // The register that the instruction in EX writes.
  u8 loaded = 0;          // The same, if that instruction is a load.
  u8 loaded_earlier = 0;  // The register that a load in WB writes.
  bool redirected = false;

  bool operator==(const Pipeline&) const = default;
};

// After a jump, a taken branch, a fence or a trap.
inline constexpr Pipeline kRedirected{.redirected = true};

enum class TimingModel : u8 { Cv32e40p, SingleCycle };

// The core's cycle costs; docs/core.md gives the source of each.
class Timing {
 public:
  explicit Timing(TimingModel model = TimingModel::Cv32e40p)
      : pipelined_(model == TimingModel::Cv32e40p) {}

  // Adds what an instruction costs whatever its operands, and moves the pipeline past it.
  void charge(const Instruction& in, u32 pc, bool branch_taken, Pipeline& pipeline,
              Tally& tally) const;

  // The cycles before a load, store or atomic makes its request.
  u32 request_delay(const Instruction& in, u32 pc, Pipeline pipeline) const {
    Tally tally;
    charge(in, pc, false, pipeline, tally);
    return tally.events[kHazardCycles];
  }
  // What each bus transfer after an instruction's first costs.
  u32 transfer_cycles() const { return pipelined_ ? 1 : 0; }

  u32 divide_stall(bool is_signed, u32 divisor) const {
    if (!pipelined_) return 0;
    if (is_signed && static_cast<i32>(divisor) < 0) return std::countl_one(divisor) - 1;
    return std::countl_zero(divisor);
  }
  // An access across a word boundary is two bus transfers.
  u32 misalignment_stall(u32 address, u32 size) const {
    return (address & 3) + size > 4 ? transfer_cycles() : 0;
  }
  u32 exception_cycles() const { return pipelined_ ? 4 : 1; }
  u32 interrupt_cycles() const { return pipelined_ ? 2 : 1; }

 private:
  bool pipelined_;
};

}  // namespace pqvp::core
