#pragma once

#include "vp/tools/control/registers.hpp"
#include "vp/tools/control/stop_points.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp::control {

// Why the hart stands still between two instructions.
struct Stop {
  enum class Kind {
    Request,
    Step,
    Breakpoint,
    Watchpoint,
    Trap,    // The hart has taken one, but is shown at the instruction that caused it.
    Ending,  // The run ends here, unless the hart is resumed.
  };

  Kind kind = Kind::Request;
  std::string detail;  // A request's reason, or a watchpoint's as StopPoints gives it.
  std::optional<core::Trap> trap;
  Ending ending;  // For the last two kinds.
};

// Stops and resumes the hart, for gdb and for scripts alike. A stop changes no cycle count.
//
// Its owner calls take_stop() from Tool::poll, looks at the platform for as long as it likes, and
// then calls resume() or let_end().
class RunControl final : private core::Observer {
 public:
  explicit RunControl(const ToolContext& context);

  StopPoints& points() { return points_; }
  const Registers& registers() const { return registers_; }

  // Stops the hart before its next instruction, unless it stops already.
  void request_stop(std::string reason = "");
  // The stop that is due, if any. A run that the user has interrupted has none.
  std::optional<Stop> take_stop();
  // The last one taken.
  const Stop& stop() const { return stop_; }

  // These two return why they have failed, or nothing.
  std::string write_register(u32 number, std::string_view bytes);
  std::string write_memory(u32 address, std::string_view bytes);
  // Tells of any other change that may let a failed run go on.
  void note_change() { has_changed_ = true; }
  bool has_changed() const { return has_changed_; }
  // Whether a reset or a write has taken the pc from where it stopped.
  bool has_moved() const { return stopped_at_ != hart_.state().pc; }
  // Resets the platform as the finisher does, and stops before the first instruction.
  void reset();

  // After an exit or a mismatch, only a reset lets the run go on.
  bool can_resume() const;
  // Runs on, past an ending too, and for at most that many instructions unless that is 0.
  // A breakpoint at the pc counts only if it `breaks_at_once`.
  void resume(u64 steps = 0, bool breaks_at_once = false);
  // Runs on with no further stop, so that an ending takes its course.
  void let_end();

  // While the hart is out of focus, its instructions count as no steps. If it is also `muted`, they
  // stop at no breakpoint or watchpoint. Steps that begin out of focus wait for the end of the
  // trap handler that brings it back.
  void set_focus(bool is_in_focus, bool is_muted);
  // Whether to stop at every exception but ecall, and not only at those that must end the run.
  void catch_exceptions(bool catches) { catches_exceptions_ = catches; }

 private:
  bool before(const core::Instruction& in) override;
  void retired(const core::Instruction& in, u32 pc) override;
  void trapped(const core::Trap& trap) override;

  std::optional<Stop> stop_before(const core::Instruction& in);
  void stop_soon(Stop stop);
  void stop_for_watchpoint(std::string reason);
  void choose_pace();
  Ending explain_halt();
  std::pair<u32, u64> position() const;

  ToolContext context_;
  core::Core& core_;
  core::Hart& hart_;
  Registers registers_;
  StopPoints points_;
  // picolibc's handler, which only prints the registers and exits.
  std::optional<u32> fatal_handler_;

  std::optional<Stop> due_;
  Stop stop_;
  std::optional<u32> stopped_at_;
  std::optional<u32> handler_;  // Where the hart really is during a stop for a trap.
  // Where the hart resumed, by its pc and its count of instructions. That instruction does not stop
  // again, except for a watchpoint that it has not yet reported.
  std::optional<std::pair<u32, u64>> resumed_at_;
  bool breaks_at_once_ = false;
  bool has_reported_access_ = false;
  u64 steps_left_ = 0;
  bool has_begun_steps_ = false;
  bool is_resumed_ = false;
  bool has_changed_ = false;
  bool is_in_focus_ = true;
  bool is_muted_ = false;
  bool catches_exceptions_ = false;
};

}  // namespace pqvp::control
