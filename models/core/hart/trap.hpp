#pragma once

#include <optional>
#include <string>

#include "models/common/types.hpp"

namespace pqvp::core {

inline constexpr u32 kInterruptFlag = 0x80000000;

// Values of mstatus.MPP.
enum class Privilege : u8 { User = 0, Machine = 3 };

// Values of mcause.
enum class Cause : u32 {
  FetchMisaligned = 0,
  FetchFault = 1,
  IllegalInstruction = 2,
  Breakpoint = 3,
  LoadMisaligned = 4,
  LoadFault = 5,
  StoreMisaligned = 6,
  StoreFault = 7,
  UserEnvironmentCall = 8,
  EnvironmentCall = 11,
  Unknown = 0x7fffffff,  // For RTL that does not report the cause.
  SoftwareInterrupt = kInterruptFlag | 3,
  TimerInterrupt = kInterruptFlag | 7,
  ExternalInterrupt = kInterruptFlag | 11,
};

constexpr bool is_interrupt(Cause cause) { return (static_cast<u32>(cause) & kInterruptFlag) != 0; }
constexpr bool is_environment_call(Cause cause) {
  return cause == Cause::EnvironmentCall || cause == Cause::UserEnvironmentCall;
}
constexpr bool is_data_fault(Cause cause) {
  return cause == Cause::LoadFault || cause == Cause::StoreFault;
}
// An interrupt's bit in mip and mie.
constexpr u32 interrupt_bit(Cause cause) { return 1U << (static_cast<u32>(cause) & 31); }

struct Trap {
  Cause cause = Cause::IllegalInstruction;
  u32 pc = 0;
  u32 value = 0;  // mtval
  // That of the instruction or, for a fault of a load or store, of the access.
  Privilege privilege = Privilege::Machine;

  bool operator==(const Trap&) const = default;
};

// Why a hart has stopped for good.
struct Halt {
  enum class Reason {
    Requested,
    CycleLimit,
    NoHandler,       // Nothing can be fetched where mtvec points.
    HandlerTraps,    // The handler raises `second_trap` again and again.
    HandlerReturns,  // The handler returns to the instruction, which traps again.
    NoErrorPort,     // An RTL core should trap, but lacks the input that `detail` names.
    BusFault,        // An access by a block failed, and the block cannot report it.
    EndlessWait,
    EndlessLoop,
    Mismatch,
    Reset,  // The one reason that is not for good: the core starts again.
  };

  Reason reason = Reason::Requested;
  std::optional<Trap> trap;  // The one being handled, if any.
  std::optional<Trap> second_trap;
  u32 handler = 0;
  std::string detail;  // Describes a mismatch or a bus fault.
};

}  // namespace pqvp::core
