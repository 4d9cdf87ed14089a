#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "vp/host/host.hpp"
#include "vp/loader/source_lines.hpp"
#include "vp/platform/tasks.hpp"
#include "vp/tasks/task_stacks.hpp"

namespace pqvp {

// What reports say of a task. Once that has ended, the next task of the same name adds to it.
struct TaskRecord {
  std::string name;  // No other record has it.
  u32 address = 0;   // The value of the task pointer.
  u64 instances = 0;
  u64 switches = 0;  // To it.
  std::optional<u32> stack_bytes;
  std::optional<u32> stack_size_bytes;
};

// Follows the tasks of an RTOS, and the stacks that they run on. Each task has the number of its
// record, and number 0 stands for the time in which none runs.
//
// A task begins to run at the store that points to it or, if a trap handler makes that store, once
// the handler replaces sp or returns. FreeRTOS also stores there while it only creates tasks, so
// its tasks begin to run when their sp is loaded. Nothing else needs the slow path.
class Tasks final : private core::Observer {
 public:
  static constexpr std::size_t kMaxRecords = 2000;

  struct Context {
    TaskPointer pointer;
    const Firmware& image;
    const SourceLines& lines;
    core::Hart& hart;
    Host& host;
    Console& console;
  };

  // Attaches itself to the hart.
  explicit Tasks(const Context& context);

  // Call them when the firmware has been loaded, and at a reset.
  void start();
  void end_all();

  std::size_t running() const { return running_; }
  std::size_t count() const { return tasks_.size(); }
  const std::string& name_of(std::size_t task) const { return tasks_[task].record.name; }
  TaskRecord record_of(std::size_t task) const;
  std::vector<TaskView> views() const;
  const TaskStacks& stacks() const { return stacks_; }
  // Whether the running task is new, and the code that starts it is not yet on its stack.
  bool is_starting_task() const { return is_arriving() && tasks_[running_].is_new; }
  // What the user should know about the run so far, other than an overflow that was reported.
  std::optional<std::string> remark() const;

  std::function<void(std::size_t task)> on_switch;
  // Called when the running task has got to its first function, by a jump that is no call.
  std::function<void(u32 entry)> on_entry;
  // Called for a task that turns out to be gone, which may be the running one.
  std::vector<std::function<void(std::size_t task)>> on_end;

 private:
  struct Task {
    TaskRecord record;
    std::string own_name;  // As the firmware has it.
    bool exists = false;
    u32 thread = 0;  // Its number for a debugger.
    bool is_new = true;
    // The stack on which it has spent most of its cycles, and by how many that leads.
    TaskStacks::Pointer home;
    u64 lead = 0;
    // Whether the last switch to it went straight there, and whether sp was there even before.
    bool resumes_at_home = false;
    bool is_pointed_to_at_home = false;
    Snapshot at_store;  // Where it pointed the variable to another task.
    ControlBlocks::Fingerprint fingerprint{};
  };

  bool before(const core::Instruction& in) override;
  void accessed(Access access, u32 address, u32 size, u32 value) override;
  void retired(const core::Instruction& in, u32 pc) override;
  void trapped(const core::Trap& trap) override;

  u32 sp() const { return state_.x[core::StackMark::kSp]; }
  bool is_freertos() const { return blocks_.pointer().is_freertos; }
  bool is_arriving() const;

  // Tasks, in tasks.cpp.
  void follow_pointer();
  void switch_to(std::size_t task);
  std::size_t task_at(u32 address);
  std::size_t add_task(u32 address);
  void end(std::size_t task);
  void replace_running_task();
  bool is_gone(std::size_t task, const std::optional<std::set<u32>>& listed) const;
  u32 thread_for(u32 address) const;
  TaskView view_of(const Task& task) const;
  TaskView view_of_unstarted(u32 address) const;

  // Their stacks, in following.cpp.
  bool goes_on_setting_sp(const core::Instruction& in) const;
  void arrive();
  TaskStacks::Pointer stack_for_sp();
  void step_towards_beginning(const core::Instruction& in);
  void begin_stack(bool is_call);
  void claim_stack();
  void follow_late_store();
  void return_from_trap();
  void count_cycles_on_stack();
  void report_overflow(u32 address);

  Context context_;
  core::HartState& state_;
  ControlBlocks blocks_;
  SwitchCode code_;
  TaskStacks stacks_;
  std::deque<Task> tasks_;
  std::unordered_map<u32, std::size_t> by_address_;  // Those that exist.
  std::size_t running_ = 0;
  u32 pointed_to_ = 0;  // The variable's value at the last switch.
  u32 open_traps_ = 0;
  u64 counted_until_ = 0;
  bool has_stored_ = false;
  bool is_switch_due_ = false;
  // The count of instructions at the last switch, until its task has got to a stack.
  std::optional<u64> switched_at_;
  // From the instruction that replaces sp to the last one that is needed to set it.
  bool is_setting_sp_ = false;
  core::Instruction setter_;
  Snapshot before_setter_;
  u32 steps_to_begin_ = 0;  // How long to go on waiting for the jump that begins a new stack.
  // A debugger may see a task before it runs.
  mutable std::map<u32, u32> threads_of_unstarted_;
  mutable u32 threads_ = 0;
};

}  // namespace pqvp
