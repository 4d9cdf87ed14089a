// The part of Tasks that knows which tasks there are.
#include "vp/tasks/tasks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::string_view kOutsideTasks = "(no task)";

}  // namespace

Tasks::Tasks(const Context& context)
    : context_(context),
      state_(context.hart.state()),
      blocks_(context.pointer, context.image, context.hart.windows(), context.host.memory()),
      code_(context.image, context.hart),
      stacks_(state_.stack),
      tasks_(1) {
  tasks_.front() = {.record = {.name = std::string(kOutsideTasks), .instances = 1},
                    .exists = true,
                    .is_new = false};
  state_.stack.watch = core::StackMark::Watch::All;
  if (!is_freertos()) context.hart.context().guards.task_pointer = context.pointer.place;
  context.hart.attach(*this);
}

// The variable may have a first value, which names the task that start-up code becomes.
void Tasks::start() {
  if (!is_freertos()) follow_pointer();
}

void Tasks::end_all() {
  count_cycles_on_stack();
  for (std::size_t task = 1; task < tasks_.size(); ++task) {
    if (tasks_[task].exists) end(task);
  }
  stacks_.reset();
  if (running_ != 0) switch_to(0);
  threads_of_unstarted_.clear();
  pointed_to_ = open_traps_ = steps_to_begin_ = 0;
  has_stored_ = is_switch_due_ = is_setting_sp_ = false;
}

void Tasks::follow_pointer() {
  is_switch_due_ = false;
  const u32 address = blocks_.running();
  if (address == pointed_to_) return;
  count_cycles_on_stack();
  if (is_freertos() && running_ != 0)
    tasks_[running_].fingerprint = blocks_.fingerprint_of(pointed_to_);
  pointed_to_ = address;
  // The handler may never return, or only when the old task runs again.
  open_traps_ = 0;
  switch_to(task_at(address));
  if (running_ != 0 && !is_freertos()) follow_late_store();
}

void Tasks::switch_to(std::size_t task) {
  running_ = task;
  ++tasks_[task].record.switches;
  on_switch(task);
  switched_at_ = state_.totals.events[core::kRetired];
}

// For a task that starts afresh: it is a new one with the same control block.
void Tasks::replace_running_task() {
  --tasks_[running_].record.switches;
  end(running_);
  switch_to(add_task(pointed_to_));
}

std::size_t Tasks::task_at(u32 address) {
  if (address == 0) return 0;
  if (const auto known = by_address_.find(address); known != by_address_.end()) {
    const std::size_t task = known->second;
    if (!is_gone(task, std::nullopt)) return task;
    end(task);
  }
  return add_task(address);
}

// Nothing tells of a deletion, but a FreeRTOS task then leaves the lists, and a new task with the
// same control block has another saved context.
bool Tasks::is_gone(std::size_t task, const std::optional<std::set<u32>>& listed) const {
  const u32 address = tasks_[task].record.address;
  if (!is_freertos() || (task == running_ && address == pointed_to_)) return false;
  return (listed && !listed->contains(address)) ||
         blocks_.fingerprint_of(address) != tasks_[task].fingerprint;
}

std::size_t Tasks::add_task(u32 address) {
  const std::string name = blocks_.name_of(address);
  const std::optional<std::set<u32>> listed = blocks_.listed_tasks();
  std::size_t task = 1;
  for (; task < tasks_.size(); ++task) {
    if (tasks_[task].own_name != name) continue;
    if (tasks_[task].exists && is_gone(task, listed)) end(task);
    if (!tasks_[task].exists) break;
  }
  if (task > kMaxRecords) {
    context_.console.warn(fmt::format("tasks past the first {} count as {}",
                                      with_commas(kMaxRecords), kOutsideTasks));
    return 0;
  }
  if (task == tasks_.size()) {
    std::set<std::string_view> taken;
    for (const Task& other : tasks_) taken.insert(other.record.name);
    std::string unique = name;
    for (u32 number = 2; taken.contains(unique); ++number)
      unique = fmt::format("{}#{}", name, number);
    tasks_.push_back({.record = {.name = unique}});
  }
  Task& added = tasks_[task];
  added = {.record = added.record, .own_name = name, .exists = true, .thread = thread_for(address)};
  threads_of_unstarted_.erase(address);
  added.record.address = address;
  ++added.record.instances;
  return by_address_[address] = task;
}

void Tasks::end(std::size_t task) {
  for (const auto& call : on_end) call(task);
  Task& ended = tasks_[task];
  ended.record = record_of(task);
  ended.exists = false;
  by_address_.erase(ended.record.address);
  if (is_freertos()) stacks_.remove(ended.home);
  ended.home.reset();
}

TaskRecord Tasks::record_of(std::size_t task) const {
  const Task& of = tasks_[task];
  TaskRecord record = of.record;
  const bool is_on_first_stack = task == running_ && of.exists && !of.home;
  const Stack* const stack = is_on_first_stack ? stacks_.in_use().get() : of.home.get();
  if (stack == nullptr || stack->top == 0) return record;
  record.stack_bytes =
      std::max(record.stack_bytes.value_or(0), stack->top - stacks_.lowest_of(*stack));
  if (stack->bottom.is_exact) record.stack_size_bytes = stack->top - stack->bottom.address;
  return record;
}

u32 Tasks::thread_for(u32 address) const {
  u32& thread = threads_of_unstarted_[address];
  if (thread == 0) thread = ++threads_;
  return thread;
}

TaskView Tasks::view_of(const Task& task) const {
  Snapshot stopped = task.at_store;
  if (task.home && task.home->left_at) {
    const auto word_at = std::bind_front(&ControlBlocks::word_at, &blocks_);
    stopped = task.home->was_trapped
                  ? task.home->stopped
                  : code_.undo_loads(task.home->stopped, word_at).value_or(stopped);
  } else if (task.home && task.home->was_trapped && stopped.pc == 0) {
    stopped = task.home->stopped;
  }
  return {task.thread, task.record.name, &task == &tasks_[running_], stopped.x, stopped.pc};
}

// FreeRTOS's port saves a context with the pc first.
TaskView Tasks::view_of_unstarted(u32 address) const {
  constexpr std::size_t kGp = 3;
  TaskView view{.number = thread_for(address), .name = blocks_.name_of(address)};
  view.x[core::StackMark::kSp] = blocks_.saved_sp_of(address);
  view.x[kGp] = state_.x[kGp];
  view.pc = blocks_.word_at(view.x[core::StackMark::kSp]);
  return view;
}

std::vector<TaskView> Tasks::views() const {
  std::vector<TaskView> views;
  if (by_address_.empty()) return views;
  const std::optional<std::set<u32>> listed = blocks_.listed_tasks();
  std::set<u32> unstarted = listed.value_or(std::set<u32>());
  for (const auto& [address, task] : by_address_) {
    if (is_gone(task, listed)) continue;
    unstarted.erase(address);
    views.push_back(view_of(tasks_[task]));
  }
  for (const u32 address : unstarted) views.push_back(view_of_unstarted(address));
  std::ranges::sort(views, {}, &TaskView::number);
  return views;
}

}  // namespace pqvp
