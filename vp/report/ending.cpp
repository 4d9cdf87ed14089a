#include "vp/report/ending.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "models/common/vector_encoding.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/loader/source_lines.hpp"
#include "vp/report/core_refusals.hpp"
#include "vp/report/vacancy.hpp"
#include "vp/tasks/tasks.hpp"

namespace pqvp {
namespace {

using core::Cause;
using core::Halt;
using core::Trap;

constexpr u32 kNullPage = 4096;
constexpr u32 kReachOfOffset = 4096;
constexpr std::size_t kLastInstructions = 8;
constexpr unsigned kRa = 1;
constexpr unsigned kSp = 2;

std::string name_of(const Trap& trap) {
  const std::string address = fmt::format("at address {:#010x}", trap.value);
  switch (trap.cause) {
    case Cause::Unknown: return "trap";
    case Cause::FetchMisaligned: return "misaligned instruction " + address;
    case Cause::FetchFault: return "instruction access fault " + address;
    case Cause::IllegalInstruction: return fmt::format("illegal instruction {:#010x}", trap.value);
    case Cause::Breakpoint: return "breakpoint";
    case Cause::LoadMisaligned: return "misaligned atomic load " + address;
    case Cause::LoadFault: return "load access fault " + address;
    case Cause::StoreMisaligned: return "misaligned atomic store " + address;
    case Cause::StoreFault: return "store access fault " + address;
    case Cause::UserEnvironmentCall: return "environment call from user mode";
    case Cause::EnvironmentCall: return "environment call";
    case Cause::SoftwareInterrupt: return "software interrupt";
    case Cause::TimerInterrupt: return "timer interrupt";
    case Cause::ExternalInterrupt: return "external interrupt";
  }
  return fmt::format("exception {} with mtval {:#010x}", static_cast<u32>(trap.cause), trap.value);
}

class Explainer {
 public:
  Explainer(Platform& platform, const PlatformConfig& config, const Firmware& image)
      : platform_(platform), config_(config), image_(image), state_(platform.hart().state()) {}

  Ending explain(const Halt& halt) const {
    switch (halt.reason) {
      case Halt::Reason::Requested:
        if (const auto& why = platform_.host().fault()) {
          return {"fault", kStatusFault, "fault: " + *why + where(state_.pc)};
        }
        return {"interrupted", kStatusInterrupted, "interrupted" + where(state_.pc)};
      case Halt::Reason::CycleLimit:
        return {"limit", kStatusLimit,
                "the cycle limit is reached; raise --max-cycles to go on" + where(state_.pc)};
      case Halt::Reason::Mismatch:
        if (halt.origin) return blame(halt.detail, *halt.origin);
        return {"mismatch", kStatusMismatch,
                "mismatch: " + halt.detail + where(state_.pc) + last_instructions()};
      default: return {"fault", kStatusFault, "fault: " + fault(halt)};
    }
  }

  Ending explain(const Trap& trap) const {
    return {"fault", kStatusFault, "fault: " + describe(trap)};
  }

  // For a result that RTL gives some time after its instruction.
  Ending blame(const std::string& what, Mismatch::Origin origin) const {
    return {.stop = "mismatch",
            .status = kStatusMismatch,
            .message = fmt::format("mismatch: {}{}\n  Its result showed at cycle {}.", what,
                                   place(origin), state_.totals.cycles),
            .origin = origin};
  }

 private:
  std::string fault(const Halt& halt) const {
    if (halt.reason == Halt::Reason::NoHandler) {
      return describe(*halt.trap) +
             fmt::format("\n  There is no trap handler: mtvec leads to {:#010x}.", halt.handler);
    }
    if (halt.reason == Halt::Reason::NoErrorPort) {
      return describe(*halt.trap) +
             fmt::format("\n  The core has no {}, so it cannot trap.", halt.detail);
    }
    if (halt.reason == Halt::Reason::BusFault) {
      return name_of(*halt.trap) + where(halt.trap->pc) + "\n  " + halt.detail;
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
    std::string refusal = refusal_by_core(trap, instruction_at(trap.pc), platform_.hart(),
                                          Isa::from_setting(config_.value("core", "isa")));
    if (!refusal.empty()) return refusal;
    if (trap.cause == Cause::IllegalInstruction) return owner_of(trap.value);
    const bool is_data = is_data_fault(trap.cause);
    if (!is_data && trap.cause != Cause::FetchFault) return "";
    const Section* const target = instance_at(config_, trap.value);
    if (target != nullptr && target->enabled()) return refusal_by(*target, trap);
    const u32 sp = state_.x[kSp];
    if (trap.value < kNullPage) return "This looks like a null pointer.";
    if (is_data && (trap.value - sp + kReachOfOffset < 2 * kReachOfOffset ||
                    (target == nullptr && sp != 0 && !platform_.memory().load<u8>(sp - 1)))) {
      return fmt::format("This looks like a stack overflow: sp is {:#010x}.", sp);
    }
    return explain_vacancy(config_, trap.value);
  }

  std::string refusal_by(const Section& target, const Trap& trap) const {
    if (target.type->kind == InstanceType::Kind::Memory) {
      if (trap.cause == Cause::StoreFault && target.values.at("writable") == 0) {
        return fmt::format("The memory {0} is read-only: {0}.writable is false.", target.name);
      }
      return fmt::format("The access runs past the end of {}.", target.name);
    }
    if (trap.cause == Cause::FetchFault)
      return fmt::format("Code cannot run from {}.", target.name);
    if (const auto in = instruction_at(trap.pc); in && is_vector_instruction(in->encoding)) {
      return fmt::format("The vector unit reaches only memories, and {} is not one.", target.name);
    }
    const Block* const block = platform_.blocks().find(target.name);
    if (block == nullptr) {
      return "The access has a size or alignment that this device does not take, or runs past it.";
    }
    const std::string reason = block->rejection_reason();
    return fmt::format("{} refused the access{}.", target.name,
                       reason.empty() ? "" : ": " + reason);
  }

  std::string owner_of(u32 instruction) const {
    const BlockType* const type = pqvp::owner_of(instruction);
    if (type == nullptr) return "";
    const auto& blocks = platform_.blocks().all();
    const auto owner = std::ranges::find(blocks, type, &BlockInstance::type);
    if (owner == blocks.end()) {
      return fmt::format("It is an instruction of {}, but {}.", type->name,
                         config_.explain_absence(type->name));
    }
    if (is_vector_instruction(instruction) && platform_.hart().rejected() != instruction) {
      return "The vector unit is off; set mstatus.VS first, as pqvp_vector_enable() does.";
    }
    const std::string reason = owner->block->rejection_reason();
    return fmt::format("{} rejected {}{}.", owner->name, type->is_users ? "it" : "its operands",
                       reason.empty() ? "" : ": " + reason);
  }

  std::optional<core::Instruction> instruction_at(u32 pc) const {
    const std::optional<u16> low = platform_.memory().load<u16>(pc);
    if (!low) return std::nullopt;
    return core::decode(*low | u32{platform_.memory().load<u16>(pc + 2).value_or(0)} << 16);
  }

  std::string last_instructions() const {
    std::string text;
    for (const u32 pc : state_.history.last(kLastInstructions)) {
      const std::optional<core::Instruction> in = instruction_at(pc);
      text += fmt::format("\n    {:#010x}  {:<36}{}", pc, in ? disassemble(*in, pc) : "",
                          image_.function_at(pc).value_or(""));
    }
    return text.empty() ? text : "\n  after" + text;
  }

  std::string place(Mismatch::Origin origin) const {
    const u32 pc = origin.pc;
    std::string text = fmt::format("\n  at cycle {}, pc {:#010x}", origin.cycle, pc);
    if (const std::optional<core::Instruction> in = instruction_at(pc)) {
      text += fmt::format(": {}\n  in {}", disassemble(*in, pc), describe_location(image_, pc));
    }
    return text;
  }

  std::string where(u32 pc) const {
    std::string text = place({pc, state_.totals.cycles});
    if (const Tasks* tasks = platform_.tasks(); tasks != nullptr && tasks->running() != 0) {
      text += "\n  in task " + tasks->name_of(tasks->running());
    }
    const std::string_view region = platform_.regions().innermost();
    return region.empty() ? text : fmt::format("{}\n  in region {}", text, region);
  }

  Platform& platform_;
  const PlatformConfig& config_;
  const Firmware& image_;
  const core::HartState& state_;
};

}  // namespace

// The exit status holds one byte, and a failure must not wrap round to success.
Ending ending_by_exit(u32 code) {
  return {"exit", code != 0 && code % 256 == 0 ? 1 : static_cast<int>(code % 256)};
}

Ending explain_trap(const Trap& trap, Platform& platform, const PlatformConfig& config,
                    const Firmware& image) {
  return Explainer(platform, config, image).explain(trap);
}

Ending explain_ending(Platform& platform, const PlatformConfig& config, const Firmware& image) {
  const std::optional<u32> code = platform.host().exit_code();
  const Halt& halt = *platform.hart().halted();
  if (!code || halt.reason == Halt::Reason::Mismatch)
    return Explainer(platform, config, image).explain(halt);
  try {
    platform.blocks().finish();
  } catch (const Mismatch& mismatch) {
    if (mismatch.origin) {
      return Explainer(platform, config, image).blame(mismatch.what(), *mismatch.origin);
    }
    return {"mismatch", kStatusMismatch,
            fmt::format("mismatch: {}\n  at cycle {}, when the firmware exited", mismatch.what(),
                        platform.hart().state().totals.cycles)};
  }
  return ending_by_exit(*code);
}

}  // namespace pqvp
