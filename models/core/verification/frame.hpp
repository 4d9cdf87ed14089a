#pragma once

#include <vector>

#include "models/core/hart/csr_file.hpp"
#include "models/core/hart/csr_numbers.hpp"
#include "models/verification/sequence.hpp"

// What surrounds the steps of a random program, and what it expects of the bench that runs it.
namespace pqvp::core::frame {

inline constexpr u32 kCode = 0x8000'0000;
// A jump that is longer than this leaves the code, and faults.
inline constexpr u32 kMaxCodeBytes = 0x4'0000;
// These lie below the code, so that no PMP entry for them can lock the handler out. The island is
// read-only code that does nothing but trap.
inline constexpr AddressRange kData{0x4000'0000, 0x200};
inline constexpr AddressRange kIsland{kData.base + kData.size, 0x40};

// The handler's device, which it reaches from x0. A stray access does no harm.
inline constexpr u32 kSavedRegister = 0xffff'fffc;
inline constexpr u32 kNextStep = 0xffff'fff8;     // Reads as the address after the current step.
inline constexpr u32 kAcknowledge = 0xffff'fff4;  // Takes mcause, and lowers that line.
inline constexpr u32 kNextMode = 0xffff'fff0;     // Reads as bits to set in mstatus.MPP, at random.

// The only instruction whose upper half a store may replace: addi t0, x0, 0x7a5.
inline constexpr u32 kPatchable = 0x7a50'0293;
// In an exact program, the counters from the third on start with one of these each.
inline constexpr u32 kEvents = 12;
// A PMP entry's configuration: NAPOT, with every right.
inline constexpr u32 kPermitAll = 0x1f;

// The core that a program is for, and what the program may do. It is kept in the sequence's
// settings, which are those of the core, with these keys added.
struct Rules {
  static constexpr char kHasQuirks[] = "has_quirks";
  static constexpr char kHasVector[] = "has_vector";
  static constexpr char kWaitStates[] = "wait_states";
  static constexpr char kIsExact[] = "is_exact";

  explicit Rules(const Settings& settings);
  // Then it has no traps or fences, around which the two sides fetch different words in vain, and
  // counts no events, since they disagree on what a cycle was lost to.
  bool is_exact_and_slow() const { return is_exact && wait_states != 0; }

  Extensions extensions;
  Protection protection;
  bool has_csrs;
  bool has_misaligned;
  bool has_quirks;  // Then the program keeps to what the specification fixes.
  bool has_vector;
  u32 wait_states;
  // It has no interrupt, fault or user mode, so every cycle and counter must be the model's.
  bool is_exact;
};

// The code that precedes the steps: the trap handler, and what sets the registers up.
std::vector<u8> prologue(const Rules& rules, Dice& dice);
std::vector<u8> island();

// Chooses the core's variant, and writes the steps.
void write_program(Sequence& sequence);

}  // namespace pqvp::core::frame
