#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "models/core/hart/window_table.hpp"
#include "vp/host/guest_memory.hpp"
#include "vp/tasks/task_pointer.hpp"
#include "vp/tasks/variable_types.hpp"

namespace pqvp {

// Reads what a kernel keeps about its tasks. A task is named by the value of the task pointer,
// which is normally the address of its control block.
class ControlBlocks {
 public:
  // An address that a stack must not grow below.
  struct Bottom {
    u32 address = 0;        // 0 if none is known.
    bool is_exact = false;  // Otherwise the stack may end higher up.
  };
  // What stays the same in a FreeRTOS task while it does not run: the saved sp and pc, and the
  // start of its stack.
  using Fingerprint = std::array<u32, 3>;

  ControlBlocks(TaskPointer pointer, const Firmware& image, core::WindowTable& windows,
                GuestMemory& memory);

  const TaskPointer& pointer() const { return pointer_; }
  u32 running() const;
  // 0 where there is no memory.
  u32 word_at(u32 address) const;

  // The name in the control block, or else that of the variable which it is. It is printable.
  std::string name_of(u32 task) const;
  // For a stack that has begun at `sp`. `task` is 0 if it is not known whose that is.
  Bottom bottom_of_stack(u32 task, u32 sp);

  // The rest is for FreeRTOS.
  u32 saved_sp_of(u32 task) const { return word_at(task); }
  Fingerprint fingerprint_of(u32 task) const;
  // The tasks in the kernel's lists, unless those cannot be read.
  std::optional<std::set<u32>> listed_tasks() const;

 private:
  // Where a FreeRTOS task has the item that links it into a list, and that item its members.
  struct Links {
    u32 item;
    u32 next;
    u32 owner;
  };

  void find_members(const VariableTypes::Members& members);
  bool has_layout(u32 task) const;
  std::string stored_name_of(u32 task) const;
  Bottom bottom_of_variable(u32 sp) const;

  TaskPointer pointer_;
  const Firmware& image_;
  core::WindowTable& windows_;
  GuestMemory& memory_;
  VariableTypes types_{image_};
  std::optional<VariableTypes::Member> name_;
  std::optional<u32> stack_start_;
  std::optional<Links> links_;
  bool is_layout_assumed_ = false;
  std::vector<AddressRange> lists_;
  std::map<u32, Bottom> bottoms_by_sp_;
};

}  // namespace pqvp
