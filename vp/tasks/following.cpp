// The part of Tasks that watches the hart move between stacks.
#include <fmt/format.h>

#include "models/common/vector_encoding.hpp"
#include "vp/tasks/tasks.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

// A scheduler gets from its store to the task's stack in fewer instructions than this, and from
// there to the task's code in fewer than that.
constexpr u64 kMaxStepsToStack = 2000;
constexpr u32 kMaxStepsToCode = 500;

bool is_storing(const core::Instruction& in) {
  if (in.kind() == core::Kind::Offload) return vector_class(in.encoding) == VectorClass::Store;
  return accesses_memory(in) && writes_memory(in);
}

}  // namespace

// Every instruction comes here for as long as sp is below the limit.
bool Tasks::before(const core::Instruction& in) {
  if (sp() < stacks_.limit() && is_storing(in)) {
    const u32 address = state_.x[in.rs1] + (in.kind() == core::Kind::Store ? in.imm : 0);
    if (address >= sp() && address < stacks_.limit()) report_overflow(address);
  }
  if (!is_setting_sp_ && core::StackMark::replaces(in)) {
    setter_ = in;
    before_setter_ = Snapshot::of(state_);
    is_setting_sp_ = true;
    stacks_.lift_mark();
  }
  return false;
}

// A copy byte by byte, as start-up code may make, is complete with its last byte.
void Tasks::accessed(Access access, u32 address, u32 size, u32 /*value*/) {
  const AddressRange& pointer = blocks_.pointer().place;
  has_stored_ |= access == Access::Write && !is_freertos() &&
                 AddressRange{address, size}.contains(pointer.base + pointer.size - 1, 1);
}

void Tasks::retired(const core::Instruction& in, u32 /*pc*/) {
  if (is_setting_sp_) {
    if (!goes_on_setting_sp(in)) arrive();
  } else if (in.kind() == core::Kind::Mret) {
    return_from_trap();
  } else {
    if (in.rd == core::StackMark::kSp) stacks_.update_mark();
    if (steps_to_begin_ != 0) step_towards_beginning(in);
  }
  if (std::exchange(has_stored_, false)) {
    is_switch_due_ = true;
    if (open_traps_ == 0) {
      if (blocks_.running() != pointed_to_) tasks_[running_].at_store = Snapshot::of(state_);
      follow_pointer();
    }
  }
  context_.hart.step_singly_for(*this,
                                is_setting_sp_ || steps_to_begin_ != 0 || sp() < stacks_.limit());
}

void Tasks::trapped(const core::Trap& /*trap*/) {
  if (is_setting_sp_) arrive();
  steps_to_begin_ = 0;
  count_cycles_on_stack();
  if (open_traps_++ != 0) return;
  Stack& stack = *stacks_.in_use();
  stack.stopped = Snapshot::of(state_);
  stack.was_trapped = true;
}

// `la sp, top` is two instructions, and a kernel may also use sp to get at the sp that it wants.
bool Tasks::goes_on_setting_sp(const core::Instruction& in) const {
  using core::Kind;
  const std::optional<core::Instruction> next = context_.hart.fetch(state_.pc);
  if (!next || next->rd != core::StackMark::kSp || core::StackMark::origin_of(*next) == 0)
    return false;
  return next->kind() == Kind::Load || next->index == core::row_of("add") ||
         (next->kind() == Kind::AluImm && (in.kind() == Kind::Lui || in.kind() == Kind::Auipc));
}

bool Tasks::is_arriving() const {
  return running_ != 0 && switched_at_ &&
         state_.totals.events[core::kRetired] - *switched_at_ < kMaxStepsToStack;
}

// Call it once sp has its new value.
void Tasks::arrive() {
  count_cycles_on_stack();
  const TaskStacks::Pointer old = stacks_.in_use();
  const bool was_in_handler = open_traps_ != 0;
  if (is_freertos() ? sp() == blocks_.saved_sp_of(blocks_.running()) : is_switch_due_)
    follow_pointer();
  is_setting_sp_ = false;
  const TaskStacks::Pointer stack = stack_for_sp();
  stacks_.enter(stack, before_setter_.x[core::StackMark::kSp], sp());
  if (stack == old) return;
  if (!was_in_handler) {
    old->stopped = before_setter_;
    old->was_trapped = false;
  }
  steps_to_begin_ = !stack->has_begun && open_traps_ == 0 ? kMaxStepsToCode : 0;
  if (!stack->has_begun || !is_arriving()) return;
  tasks_[running_].resumes_at_home = stack == tasks_[running_].home;
  switched_at_.reset();
}

TaskStacks::Pointer Tasks::stack_for_sp() {
  const Task& task = tasks_[running_];
  if (task.home && task.home->left_at == sp()) {
    // A task that ends with a tail call leaves its stack just where a new one begins.
    const bool is_another = !is_freertos() && is_arriving() && sp() == task.home->top &&
                            blocks_.name_of(pointed_to_) != task.own_name;
    return is_another ? stacks_.add(sp()) : task.home;
  }
  if (is_freertos() && is_starting_task()) return stacks_.add(sp());
  if (TaskStacks::Pointer resumed = stacks_.find_left_at(sp())) return resumed;
  // A new task's stack may be a variable on another one.
  if (is_starting_task() && core::StackMark::likely_switches(setter_)) return stacks_.add(sp());
  const TaskStacks::Pointer& in_use = stacks_.in_use();
  const TaskStacks::Pointer restarted = stacks_.find_first_at(sp());
  if (restarted && restarted != in_use) return restarted->has_begun ? stacks_.add(sp()) : restarted;
  if (in_use->holds(sp()) || (sp() < in_use->top && code_.stays_on_stack(before_setter_.pc)))
    return in_use;
  const TaskStacks::Pointer holding = stacks_.find_holding(sp());
  return holding ? holding : stacks_.add(sp());
}

// A plain jump may still be part of the code that restores the first context.
void Tasks::step_towards_beginning(const core::Instruction& in) {
  --steps_to_begin_;
  const bool is_call = is_jump(in) && in.rd != 0;
  if (!is_call && in.kind() == core::Kind::Jalr) return begin_stack(false);
  if (is_call || steps_to_begin_ == 0) begin_stack(true);
}

// The code that restores a first context has jumped to what the new stack is for.
void Tasks::begin_stack(bool is_call) {
  steps_to_begin_ = 0;
  const Task& task = tasks_[running_];
  if (!is_freertos() && is_arriving() && !task.is_new && task.resumes_at_home)
    replace_running_task();
  // Some kernels point to a task while they create it, which leaves it at home on the main stack.
  const TaskStacks::Pointer& home = tasks_[running_].home;
  const bool is_claimed = is_starting_task() || (is_arriving() && home && stacks_.is_main(*home));
  const u32 first_sp = std::min(stacks_.in_use()->first_sp, sp());
  stacks_.begin(sp(), is_call ? std::nullopt : std::optional(state_.pc),
                blocks_.bottom_of_stack(is_claimed ? pointed_to_ : 0, first_sp));
  if (is_claimed) claim_stack();
  // Without a symbol for it, the main stack is the first one.
  Task& outside = tasks_.front();
  if (running_ == 0 && (!outside.home || outside.home->top == 0)) outside.home = stacks_.in_use();
  switched_at_.reset();
}

// Some schedulers first switch stacks, and only then store to the variable.
void Tasks::follow_late_store() {
  const TaskStacks::Pointer stack = stacks_.in_use();
  const bool is_unclaimed =
      !is_setting_sp_ && stack->entry && stack->owner == 0 && stack != tasks_.front().home;
  if (is_unclaimed && tasks_[running_].is_pointed_to_at_home) replace_running_task();
  Task& task = tasks_[running_];
  if (is_unclaimed && task.is_new) claim_stack();
  task.is_pointed_to_at_home = task.home == stack;
  if (task.is_pointed_to_at_home) switched_at_.reset();
}

void Tasks::claim_stack() {
  Task& task = tasks_[running_];
  task.is_new = false;
  task.home = stacks_.in_use();
  task.home->owner = running_;
  task.lead = 0;
  task.resumes_at_home = task.home->entry.has_value();
  stacks_.update_mark();
  if (on_entry && task.home->entry) on_entry(*task.home->entry);
}

void Tasks::return_from_trap() {
  count_cycles_on_stack();
  if (open_traps_ != 0) --open_traps_;
  if (open_traps_ != 0) return;
  if (is_switch_due_) follow_pointer();
  if (!stacks_.in_use()->has_begun) begin_stack(false);
}

// A task also runs on the stacks of others, and of its scheduler, but only for a short while. One
// pass finds the stack that has the majority of its cycles, as in Boyer and Moore's vote.
void Tasks::count_cycles_on_stack() {
  const u64 cycles = state_.totals.cycles - std::exchange(counted_until_, state_.totals.cycles);
  const TaskStacks::Pointer& stack = stacks_.in_use();
  Task& task = tasks_[running_];
  if (open_traps_ != 0 || !stack->has_begun ||
      (running_ == 0 ? task.home != nullptr : is_freertos()))
    return;
  if (!is_arriving()) task.is_new = false;
  if (stack == task.home) {
    task.lead += cycles;
  } else if (cycles <= task.lead) {
    task.lead -= cycles;
  } else if (!task.home || !is_arriving()) {
    task.home = stack;
    task.lead = cycles - task.lead;
    if (!is_arriving() && running_ != 0) stack->owner = running_;
  }
}

void Tasks::report_overflow(u32 address) {
  Stack& stack = *stacks_.in_use();
  const u32 bottom = stack.bottom.address;
  const ElfImage::Symbol* const victim = object_at(context_.image, address);
  const std::string what = fmt::format(
      "stack overflow in the task '{}': the store to {:#010x}{} is {} bytes below its stack, which "
      "has "
      "{}{} bytes from {:#010x} to {:#010x}; give the task more stack, or use less",
      name_of(stack.owner), address,
      victim != nullptr ? ", in " + readable_name(victim->name) + "," : "",
      with_commas(bottom - address), stack.bottom.is_exact ? "" : "at most ",
      with_commas(stack.top - bottom), bottom, stack.top);
  stack.was_reported = true;
  if (blocks_.pointer().is_named_by_user) return context_.host.give_up(what);
  // A run that has not asked for the check goes on, perhaps to the kernel's own.
  context_.console.warn(fmt::format(
      "{}\n  at cycle {}, pc {:#010x}\n  in {}\n  With --tasks {}, the run stops here.", what,
      state_.totals.cycles, state_.pc, context_.lines.describe(state_.pc), blocks_.pointer().name));
  stack.bottom_is_ignored = true;
  stacks_.update_mark();
}

std::optional<std::string> Tasks::remark() const {
  if (tasks_.size() == 1 && blocks_.pointer().is_named_by_user) {
    return fmt::format("no task has run; is {} the variable that points to the running one?",
                       blocks_.pointer().name);
  }
  for (std::size_t task = 1; task < tasks_.size(); ++task) {
    const Stack* const stack = tasks_[task].home.get();
    if (stack == nullptr || stack->was_reported || stacks_.is_main(*stack)) continue;
    const u32 lowest = stacks_.lowest_of(*stack);
    if (lowest >= stack->bottom.address) continue;
    return fmt::format(
        "sp has been {} bytes below the stack of the task '{}', though nothing was stored there; "
        "give the task more stack, or use less",
        with_commas(stack->bottom.address - lowest), name_of(task));
  }
  return std::nullopt;
}

}  // namespace pqvp
