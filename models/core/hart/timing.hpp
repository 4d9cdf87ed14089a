#pragma once

#include <bit>

#include "models/core/hart/events.hpp"
#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

// What earlier instructions have left in the pipeline that can delay the next one.
struct Pipeline {
  u8 written = 0;         // The register that the instruction in EX writes.
  u8 loaded = 0;          // The same, if that instruction is a load; 32 for x0.
  u8 loaded_earlier = 0;  // The register that a load in WB writes.
  // These share a byte, so that the whole state is one word in a superblock's key.
  bool redirected : 1 = false;
  bool relinked : 1 = false;  // The instruction in EX is a jalr that links into its own base.
  // The cycles that the instruction in EX takes past its first. A jump behind it fetches its target
  // during them; no other instruction gains.
  u8 overrun : 6 = 0;

  bool operator==(const Pipeline&) const = default;
};

// The state after a taken branch, a fence, a trap, or a jump whose target is not yet fetched.
inline constexpr Pipeline kRedirected{.redirected = true};

constexpr bool crosses_word(u32 address, u32 size) { return address % 4 + size > 4; }

enum class TimingModel : u8 { Cv32e40p, SingleCycle };

// The core's cycle costs; docs/reference/blocks/core.md gives the source of each.
class Timing {
 public:
  explicit Timing(TimingModel model = TimingModel::Cv32e40p)
      : pipelined_(model == TimingModel::Cv32e40p) {}

  // Adds what an instruction costs whatever its operands, and moves the pipeline past it.
  template <class Cost>  // Tally or Totals.
  void charge(const Instruction& in, u32 pc, bool branch_taken, Pipeline& pipeline,
              Cost& cost) const;

  // Adds only the cycles before an instruction starts, which charge() then does not add again.
  void charge_delay(const Instruction& in, u32 pc, Pipeline& pipeline, Tally& tally) const;

  // The cycles before a load, store or atomic makes its request.
  u32 request_delay(const Instruction& in, u32 pc, Pipeline pipeline) const {
    Tally tally;
    charge_delay(in, pc, pipeline, tally);
    return tally.cycles;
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
    return crosses_word(address, size) ? transfer_cycles() : 0;
  }
  // Tells the pipeline of that stall, after the access has been charged.
  void note_misalignment(u32 address, u32 size, Pipeline& pipeline) const {
    pipeline.overrun = misalignment_stall(address, size) != 0 ? 1 : 0;
  }
  u32 exception_cycles() const { return pipelined_ ? 4 : 1; }
  // An unknown encoding takes one cycle longer to trap than an illegal CSR access.
  u32 illegal_instruction_cycles(u32 encoding) const {
    const bool names_csr = bits(encoding, 6, 0) == 0x73 && bits(encoding, 14, 12) != 0;
    return exception_cycles() + (pipelined_ && !names_csr ? 1 : 0);
  }
  u32 interrupt_cycles() const { return pipelined_ ? 2 : 1; }

 private:
  bool pipelined_;
};

}  // namespace pqvp::core
