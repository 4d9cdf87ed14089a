#include "vp/tools/control/run_control.hpp"

#include "vp/cli/signals.hpp"
#include "vp/tools/control/debug_memory.hpp"

namespace pqvp::control {

RunControl::RunControl(const ToolContext& context)
    : context_(context),
      core_(context.platform.core()),
      hart_(core_.hart()),
      registers_(context.platform),
      points_(context.platform) {
  if (context.image.symbol_address("_ctrap"))
    fatal_handler_ = context.image.symbol_address("_trap");
  hart_.attach(*this);
  const auto watch = [this](Access access, u32 address, u32 size) {
    stop_for_watchpoint(points_.watching(access, address, size));
  };
  context.platform.on_dma.emplace_back(
      [watch](const Block& /*block*/, auto... access) { watch(access...); });
  context.platform.coprocessor_port().on_access = watch;
}

void RunControl::request_stop(std::string reason) {
  stop_soon({Stop::Kind::Request, std::move(reason)});
}

// Clearing the deadline ends the engine's run. Single steps catch a stop that arises while the
// kernel catches up, since the core then works out its deadline anew.
void RunControl::stop_soon(Stop stop) {
  if (!due_) due_ = std::move(stop);
  core_.notice_events();
  choose_pace();
}

void RunControl::stop_for_watchpoint(std::string reason) {
  if (!reason.empty() && !is_muted_) stop_soon({Stop::Kind::Watchpoint, std::move(reason)});
}

void RunControl::choose_pace() {
  hart_.step_singly_for(*this, due_ || (steps_left_ != 0 && is_in_focus_));
}

void RunControl::set_focus(bool is_in_focus, bool is_muted) {
  is_in_focus_ = is_in_focus;
  is_muted_ = is_muted && !is_in_focus;
  choose_pace();
  core_.notice_events();
}

std::pair<u32, u64> RunControl::position() const {
  return {hart_.state().pc, hart_.state().totals.events[core::kRetired]};
}

bool RunControl::before(const core::Instruction& in) {
  // An engine has begun this instruction already.
  if (hart_.context().pending.kind != core::PendingAnswer::Kind::None) return false;
  if (!due_) due_ = stop_before(in);
  if (!due_) return false;
  has_reported_access_ = due_->kind == Stop::Kind::Watchpoint && !points_.watching(in).empty();
  core_.notice_events();
  return true;
}

std::optional<Stop> RunControl::stop_before(const core::Instruction& in) {
  const bool resumes = std::exchange(resumed_at_, std::nullopt) == position();
  const bool has_reported = std::exchange(has_reported_access_, false) && resumes;
  if (is_muted_) return std::nullopt;
  if ((!resumes || breaks_at_once_) && points_.breaks_at(hart_.state().pc)) {
    return Stop{Stop::Kind::Breakpoint};
  }
  if (!resumes && is_in_focus_ && steps_left_ != 0) {
    if (has_begun_steps_ && --steps_left_ == 0) return Stop{Stop::Kind::Step};
    has_begun_steps_ |= !hart_.trap_watch().open_trap();
  }
  std::string reason = has_reported ? "" : points_.watching(in);
  if (reason.empty()) return std::nullopt;
  return Stop{Stop::Kind::Watchpoint, std::move(reason)};
}

void RunControl::retired(const core::Instruction& in, u32 pc) {
  if (in.kind() == core::Kind::Offload || in.kind() == core::Kind::Ebreak) {
    stop_for_watchpoint(points_.changed());
  }
  // The hart would skip all further rounds of a jump to itself.
  if (hart_.state().pc == pc && (steps_left_ != 0 || points_.breaks_at(pc))) hart_.wake();
}

void RunControl::trapped(const core::Trap& trap) {
  const bool is_exception = !is_interrupt(trap.cause) && !is_environment_call(trap.cause);
  if (!is_resumed_) return;
  if (hart_.csrs().handler_for(trap.cause) == fatal_handler_ ||
      (catches_exceptions_ && is_exception)) {
    stop_soon({.kind = Stop::Kind::Trap, .trap = trap});
  }
}

std::optional<Stop> RunControl::take_stop() {
  if (!hart_.halted() && !due_) stop_for_watchpoint(points_.changed());
  if (!hart_.halted() && !due_) return std::nullopt;
  core_.synchronize();  // This brings the devices and the blocks up to the hart's time.
  if (hart_.awaits_reset()) core_.reset();
  std::optional<Stop> stop = std::exchange(due_, std::nullopt);
  if (hart_.halted()) {
    stop = {.kind = Stop::Kind::Ending, .trap = hart_.halted()->trap, .ending = explain_halt()};
    if (stop->ending.stop == "interrupted") return std::nullopt;
  } else if (stop && stop->kind == Stop::Kind::Trap) {
    stop->ending = explain_trap(*stop->trap, context_.platform, context_.config, context_.image);
    handler_ = std::exchange(hart_.state().pc, stop->trap->pc);
  }
  if (!stop) return stop;
  stop_ = *stop;
  stopped_at_ = hart_.state().pc;
  steps_left_ = 0;
  is_resumed_ = has_changed_ = false;
  context_.console.flush();
  return stop;
}

// An exit's last checks on the blocks can be made only once, so they wait for the real end.
Ending RunControl::explain_halt() {
  const std::optional<u32> code = context_.platform.host().exit_code();
  if (code && hart_.halted()->reason != core::Halt::Reason::Mismatch) return ending_by_exit(*code);
  return explain_ending(context_.platform, context_.config, context_.image);
}

std::string RunControl::write_register(u32 number, std::string_view bytes) {
  if (registers_.read(number) == bytes) return "";
  if (std::string refusal = registers_.write(number, bytes); !refusal.empty()) return refusal;
  hart_.wake();  // What it waited for may no longer apply.
  has_changed_ = true;
  return "";
}

std::string RunControl::write_memory(u32 address, std::string_view bytes) {
  std::string refusal = control::write_memory(context_.platform, address, bytes);
  has_changed_ |= refusal.empty() && !bytes.empty();
  return refusal;
}

void RunControl::reset() {
  context_.platform.host().resume();
  hart_.resume();
  core_.request_reset();
  core_.reset();
  handler_.reset();
  stop_ = {};
  stopped_at_.reset();
  has_reported_access_ = false;
}

bool RunControl::can_resume() const {
  return stop_.ending.stop != "exit" && stop_.ending.stop != "mismatch";
}

void RunControl::resume(u64 steps, bool breaks_at_once) {
  if (stop_.kind == Stop::Kind::Ending) {
    context_.platform.host().resume();
    hart_.resume();
  }
  if (handler_ && has_changed_) {  // This takes the trap back, as an mret would.
    hart_.csrs().leave();
    hart_.trap_watch().returned(hart_.state());
    handler_.reset();
  }
  resumed_at_ = position();
  breaks_at_once_ = breaks_at_once;
  let_end();
  steps_left_ = steps;
  has_begun_steps_ = is_in_focus_;
  is_resumed_ = true;
  choose_pace();
}

void RunControl::let_end() {
  if (handler_) hart_.state().pc = *std::exchange(handler_, std::nullopt);
  due_.reset();
  steps_left_ = 0;
  is_resumed_ = false;
  choose_pace();
  points_.arm();
  if (stop_requested()) core_.request_halt();
}

}  // namespace pqvp::control
