#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "vp/tasks/control_blocks.hpp"
#include "vp/tasks/switch_code.hpp"

namespace pqvp {

// One of the firmware's stacks, as far as sp has been on it.
struct Stack {
  bool holds(u32 sp) const { return lowest <= sp && sp <= top; }

  u32 first_sp = 0;
  u32 top = 0;
  u32 lowest = 0;
  ControlBlocks::Bottom bottom;
  std::optional<u32> left_at;  // The sp at which it was left, while another is in use.
  // Whether code has run on it outside a trap handler. Only then are its top and bottom settled.
  bool has_begun = false;
  std::optional<u32> entry;   // Where that code began, if it was jumped to and not called.
  std::size_t owner = 0;      // The task that runs on it most, or 0.
  bool was_reported = false;  // For an overflow.
  bool bottom_is_ignored = false;
  // These two count the switches between stacks.
  u64 first_use = 0;
  u64 last_use = 0;
  // Where its code last was before a trap or a switch.
  Snapshot stopped;
  bool was_trapped = false;
};

// Tells which stack a new sp is on, and has the hart's mark measure the one that is in use.
class TaskStacks {
 public:
  using Pointer = std::shared_ptr<Stack>;

  // `mark` must be as it is before the run.
  explicit TaskStacks(core::StackMark& mark);

  const Pointer& in_use() const { return in_use_; }
  bool is_main(const Stack& stack) const { return &stack == main_.get(); }
  u32 lowest_of(const Stack& stack) const;
  // The mark as it would be if it had stayed on the main stack.
  core::StackMark main_mark() const;
  // The address below which sp has overflowed the stack in use, or 0.
  u32 limit() const { return mark_.limit; }

  // Call it when the stack in use has changed, or sp has moved on the slow path.
  void update_mark();
  // Takes the mark off the stack in use, for as long as sp holds something else.
  void lift_mark();

  // These return null if there is none. The first is the stack that was left at just this sp.
  Pointer find_left_at(u32 sp) const;
  Pointer find_first_at(u32 sp) const;
  Pointer find_holding(u32 sp) const;
  // It replaces any stack that began at the same place.
  Pointer add(u32 sp);
  void remove(const Pointer& stack);
  void enter(const Pointer& stack, u32 old_sp, u32 sp);
  // Settles the stack in use.
  void begin(u32 sp, std::optional<u32> entry, ControlBlocks::Bottom bottom);
  // Leaves only the main stack.
  void reset();

 private:
  Pointer find_latest(const auto& matches) const;
  void raise_bottom_to_neighbours();

  core::StackMark& mark_;
  u32 main_floor_;
  Pointer main_;
  Pointer in_use_;
  std::vector<Pointer> others_;  // All but the main one.
  u64 switches_ = 0;
  bool is_lifted_ = false;
};

}  // namespace pqvp
