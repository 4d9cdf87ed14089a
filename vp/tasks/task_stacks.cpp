#include "vp/tasks/task_stacks.hpp"

#include <algorithm>

namespace pqvp {
namespace {

// Past this many, the one that has been unused for longest is forgotten.
constexpr std::size_t kMaxStacks = 4096;

}  // namespace

TaskStacks::TaskStacks(core::StackMark& mark)
    : mark_(mark),
      main_floor_(mark.floor),
      main_(std::make_shared<Stack>(
          Stack{.top = mark.lowest, .lowest = mark.lowest, .has_begun = true})),
      in_use_(main_) {}

u32 TaskStacks::lowest_of(const Stack& stack) const {
  return &stack == in_use_.get() && !is_lifted_ ? std::min(stack.lowest, mark_.lowest)
                                                : stack.lowest;
}

core::StackMark TaskStacks::main_mark() const {
  return {.lowest = lowest_of(*main_), .floor = main_floor_};
}

// The engines look at the limit only below `lowest`, which must therefore not sink past it.
void TaskStacks::update_mark() {
  Stack& stack = *in_use_;
  stack.lowest = lowest_of(stack);
  is_lifted_ = false;
  const bool is_of_task = stack.owner != 0 && in_use_ != main_;
  mark_.limit = is_of_task && !stack.bottom_is_ignored ? stack.bottom.address : 0;
  mark_.lowest = std::max(stack.lowest, mark_.limit);
  mark_.floor = in_use_ == main_ ? main_floor_ : 0;
  mark_.task_top = is_of_task ? stack.top : 0;
}

void TaskStacks::lift_mark() {
  in_use_->lowest = lowest_of(*in_use_);
  is_lifted_ = true;
  mark_.lowest = mark_.limit = mark_.task_top = 0;
}

TaskStacks::Pointer TaskStacks::find_latest(const auto& matches) const {
  const Pointer* latest = nullptr;
  for (const Pointer& stack : others_) {
    if (matches(*stack) && (latest == nullptr || stack->last_use > (*latest)->last_use))
      latest = &stack;
  }
  return latest != nullptr ? *latest : nullptr;
}

TaskStacks::Pointer TaskStacks::find_left_at(u32 sp) const {
  const Pointer found = find_latest([sp](const Stack& stack) { return stack.left_at == sp; });
  return !found && main_->left_at == sp ? main_ : found;
}

TaskStacks::Pointer TaskStacks::find_first_at(u32 sp) const {
  return find_latest([sp](const Stack& stack) { return stack.first_sp == sp; });
}

// The main stack comes last, since others may be variables on it.
TaskStacks::Pointer TaskStacks::find_holding(u32 sp) const {
  const Pointer found = find_latest([sp](const Stack& stack) { return stack.holds(sp); });
  const bool is_in_main = main_->holds(sp) || (main_floor_ < sp && sp <= main_->top);
  return !found && is_in_main ? main_ : found;
}

TaskStacks::Pointer TaskStacks::add(u32 sp) {
  remove(find_first_at(sp));
  if (others_.size() == kMaxStacks)
    others_.erase(std::ranges::min_element(others_, {}, &Stack::last_use));
  return others_.emplace_back(std::make_shared<Stack>(
      Stack{.first_sp = sp, .top = sp, .lowest = sp, .first_use = switches_}));
}

void TaskStacks::remove(const Pointer& stack) { std::erase(others_, stack); }

void TaskStacks::enter(const Pointer& stack, u32 old_sp, u32 sp) {
  if (stack != in_use_) {
    in_use_->left_at = old_sp;
    if (in_use_ != main_) in_use_->top = std::max(in_use_->top, old_sp);
    // It may have become another task's, so what was next to it says nothing any more.
    if (stack->left_at != sp) stack->first_use = switches_;
    stack->left_at.reset();
    stack->last_use = ++switches_;
    in_use_ = stack;
    raise_bottom_to_neighbours();
  }
  stack->lowest = std::min(stack->lowest, sp);
  update_mark();
}

// Two tasks that have taken turns cannot have stacks that overlap.
void TaskStacks::raise_bottom_to_neighbours() {
  Stack& stack = *in_use_;
  if (stack.bottom.is_exact || stack.owner == 0) return;
  for (const Pointer& other : others_) {
    const bool is_in_turn =
        other->owner != 0 && other->owner != stack.owner && other->last_use > stack.first_use + 1;
    if (is_in_turn && other->top <= stack.lowest) {
      stack.bottom.address = std::max(stack.bottom.address, other->top);
    }
  }
}

void TaskStacks::begin(u32 sp, std::optional<u32> entry, ControlBlocks::Bottom bottom) {
  Stack& stack = *in_use_;
  stack.has_begun = true;
  stack.top = std::max(stack.top, sp);
  stack.entry = entry;
  stack.bottom = bottom;
}

void TaskStacks::reset() {
  lift_mark();
  others_.clear();
  in_use_ = main_;
  main_->left_at.reset();
  main_->owner = 0;
  update_mark();
}

}  // namespace pqvp
