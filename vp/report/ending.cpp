#include "vp/report/ending.hpp"

#include <fmt/core.h>

#include "models/common/errors.hpp"
#include "vp/elf/source_lines.hpp"

namespace pqvp {
namespace {

using core::Cause;
using core::Halt;
using core::Trap;

constexpr u32 kNullPage = 4096;
constexpr u32 kReachOfOffset = 4096;
constexpr unsigned kRa = 1;
constexpr unsigned kSp = 2;

std::string name_of(const Trap& trap) {
  const std::string address = fmt::format("at address {:#010x}", trap.value);
  switch (trap.cause) {
    case Cause::FetchFault: return "instruction access fault " + address;
    case Cause::IllegalInstruction: return fmt::format("illegal instruction {:#010x}", trap.value);
    case Cause::Breakpoint: return "breakpoint";
    case Cause::LoadMisaligned: return "misaligned atomic load " + address;
    case Cause::LoadFault: return "load access fault " + address;
    case Cause::StoreMisaligned: return "misaligned atomic store " + address;
    case Cause::StoreFault: return "store access fault " + address;
    case Cause::EnvironmentCall: return "environment call";
    case Cause::SoftwareInterrupt: return "software interrupt";
    case Cause::TimerInterrupt: return "timer interrupt";
    case Cause::ExternalInterrupt: return "external interrupt";
  }
  return "trap";
}

// The exit status holds one byte, and a failure must not wrap round to success.
int status_of(u32 code) { return code != 0 && code % 256 == 0 ? 1 : static_cast<int>(code % 256); }

class Explainer {
 public:
  Explainer(Platform& platform, const PlatformConfig& config, const ElfImage& image)
      : platform_(platform), config_(config), image_(image), state_(platform.hart().state()) {}

  Ending explain(const Halt& halt) const {
    switch (halt.reason) {
      case Halt::Reason::Requested:
        return {"interrupted", kStatusInterrupted, "interrupted" + where(state_.pc)};
      case Halt::Reason::CycleLimit:
        return {"limit", kStatusLimit,
                "the cycle limit is reached; raise --max-cycles to go on" + where(state_.pc)};
      case Halt::Reason::Mismatch:
        return {"mismatch", kStatusMismatch, "mismatch: " + halt.mismatch + where(state_.pc)};
      default: return {"fault", kStatusFault, "fault: " + fault(halt)};
    }
  }

 private:
  std::string fault(const Halt& halt) const {
    if (halt.reason == Halt::Reason::NoHandler) {
      const u32 handler = platform_.hart().csrs().handler_for(halt.trap->cause);
      return describe(*halt.trap) +
             fmt::format("\n  There is no trap handler: mtvec leads to {:#010x}.", handler);
    }
    if (halt.reason == Halt::Reason::HandlerReturns) {
      return describe(*halt.trap) +
             "\n  The handler returns to it each time; it must advance mepc.";
    }
    if (halt.reason == Halt::Reason::HandlerTraps) {
      return describe(*halt.trap) +
             "\n  The handler traps in turn, for ever: " + describe(*halt.second_trap);
    }
    const bool sleeps = halt.reason == Halt::Reason::EndlessWait;
    const std::string stuck =
        fmt::format("{}, and no interrupt can arrive{}", sleeps ? "wfi" : "a jump to itself",
                    where(sleeps ? state_.pc - 4 : state_.pc));
    if (halt.trap && !is_interrupt(halt.trap->cause)) {
      return describe(*halt.trap) + "\n  The handler is stuck in " + stuck;
    }
    return stuck + "\n  Enable an interrupt, or end the run with exit().";
  }

  std::string describe(const Trap& trap) const {
    std::string text = name_of(trap) + where(trap.pc);
    if (trap.cause == Cause::FetchFault && image_.function_at(state_.x[kRa] - 2)) {
      text += "\n  last called from " + describe_location(image_, state_.x[kRa] - 2);
    }
    const std::string cause = likely_cause(trap);
    return cause.empty() ? text : text + "\n  " + cause;
  }

  std::string likely_cause(const Trap& trap) const {
    if (trap.cause == Cause::IllegalInstruction) return owner_of(trap.value);
    const bool is_data = trap.cause == Cause::LoadFault || trap.cause == Cause::StoreFault;
    if (!is_data && trap.cause != Cause::FetchFault) return "";
    const u32 sp = state_.x[kSp];
    if (trap.value < kNullPage) return "This looks like a null pointer.";
    if (is_data && (trap.value - sp + kReachOfOffset < 2 * kReachOfOffset ||
                    (sp != 0 && !platform_.memory().load<u8>(sp - 1)))) {
      return fmt::format("This looks like a stack overflow: sp is {:#010x}.", sp);
    }
    if (platform_.memory().load<u8>(trap.value)) {
      return "The access has a size or alignment that this device does not take, or runs past it.";
    }
    return "Nothing is mapped there; `pqvp describe` shows the memory map.";
  }

  std::string owner_of(u32 instruction) const {
    for (const BlockType& type : block_types()) {
      if (!type.disassemble(instruction)) continue;
      const auto slot = std::ranges::find(platform_.slots(), type.name, &Slot::name);
      if (slot != platform_.slots().end()) {
        const std::string reason = slot->block->rejection_reason();
        return fmt::format("{} rejected its operands{}.", type.name,
                           reason.empty() ? "" : ": " + reason);
      }
      return fmt::format("It is an instruction of {}, but {}.", type.name,
                         config_.explain_absence(type.name));
    }
    return "";
  }

  std::optional<core::Instruction> instruction_at(u32 pc) const {
    const std::optional<u16> low = platform_.memory().load<u16>(pc);
    if (!low) return std::nullopt;
    return core::decode(*low | u32{platform_.memory().load<u16>(pc + 2).value_or(0)} << 16);
  }

  std::string where(u32 pc) const {
    std::string text = fmt::format("\n  at cycle {}, pc {:#010x}", state_.totals.cycles, pc);
    if (const std::optional<core::Instruction> in = instruction_at(pc)) {
      text += fmt::format(": {}\n  in {}", disassemble(*in, pc), describe_location(image_, pc));
    }
    const std::string_view region = platform_.regions().innermost();
    return region.empty() ? text : fmt::format("{}\n  in region {}", text, region);
  }

  Platform& platform_;
  const PlatformConfig& config_;
  const ElfImage& image_;
  const core::HartState& state_;
};

}  // namespace

Ending explain_ending(Platform& platform, const PlatformConfig& config, const ElfImage& image) {
  const std::optional<u32> code = platform.exit_code();
  if (!code) return Explainer(platform, config, image).explain(*platform.hart().halted());
  try {
    platform.finish_blocks();
  } catch (const Mismatch& mismatch) {
    return {"mismatch", kStatusMismatch,
            fmt::format("mismatch: {}\n  at cycle {}, when the firmware exited", mismatch.what(),
                        platform.hart().state().totals.cycles)};
  }
  return {"exit", status_of(*code)};
}

}  // namespace pqvp
