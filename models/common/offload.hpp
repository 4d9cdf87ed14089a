#pragma once

#include <array>
#include <functional>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

struct OffloadRequest {
  u32 instruction = 0;
  // rs1, rs2 and rs3. CV-X-IF takes rs3 from bits 31:27 under the fused multiply-add opcodes, and
  // from the rd field under all others, unless core.rs3_field says otherwise.
  std::array<u32, 3> operands{};
};

// Bits of a set of operands, as in CV-X-IF's register_read.
inline constexpr u8 kRs1 = 1;
inline constexpr u8 kRs2 = 2;
inline constexpr u8 kRs3 = 4;

// The causes of an exception at a bus error.
inline constexpr u8 kLoadAccessFault = 5;
inline constexpr u8 kStoreAccessFault = 7;

struct OffloadResponse {
  bool accepted = false;
  bool writes_rd = false;
  u32 result = 0;  // Zero unless writes_rd.
  // Clock edges from the first cycle of the offer to the cycle of the result (or rejection), with
  // the commit given at once. A result in the cycle after the issue counts 1, like an ALU result.
  u64 cycles = 0;
  // An accepted instruction may end in an exception, which is our addition to CV-X-IF 1.0. The core
  // then traps at it, and writes no register.
  bool traps = false;
  u8 cause = 0;        // For mcause, below 64. These two are zero unless it traps.
  u32 trap_value = 0;  // For mtval.

  bool operator==(const OffloadResponse&) const = default;
};

// The offload link: what CV-X-IF 1.0 does for one committed instruction, as one blocking call.
class OffloadTarget {
 public:
  virtual ~OffloadTarget() = default;
  virtual OffloadResponse offload(const OffloadRequest& request) = 0;

  // The rest lets the core call it from within a superblock, which it does for an instruction that
  // only one coprocessor decodes.

  // False for an instruction outside its opcodes, which it would reject at once.
  virtual bool decodes(u32 /*instruction*/) const { return true; }
  // Whether the instruction writes rd if it is accepted. A wrong forecast costs only speed.
  virtual bool writes_rd(u32 /*instruction*/) const { return true; }
  // Whether a call works without the core's cycle and the kernel's time being up to date.
  virtual bool ignores_time() const { return false; }

  // The vector unit gets all vector instructions and no others, and gives mstatus its field VS.
  virtual bool is_vector_unit() const { return false; }

  // For a model in lockstep with a user's RTL, which has just run this instruction. Where the
  // specification leaves a choice and the RTL's is legal, the model makes the same.
  virtual OffloadResponse offload_like(const OffloadRequest& request,
                                       const OffloadResponse& /*rtl*/,
                                       const std::function<std::vector<u32>()>& /*rtl_state*/) {
    return offload(request);
  }
};

}  // namespace pqvp
