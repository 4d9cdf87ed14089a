#include "models/core/profile/profile.hpp"

#include <utility>

namespace pqvp::core {
namespace {

// Bounds the memory for calls that never return, and the search for a return that matches none.
constexpr std::size_t kMaxStackDepth = 1 << 20;
constexpr std::size_t kMaxSkippedFrames = 4096;

}  // namespace

Cost& Cost::operator+=(const Cost& more) {
  cycles += more.cycles;
  instructions += more.instructions;
  sleep_cycles += more.sleep_cycles;
  misses += more.misses;
  fetch_misses += more.fetch_misses;
  return *this;
}

Cost Cost::operator-(const Cost& less) const {
  return {cycles - less.cycles, instructions - less.instructions, sleep_cycles - less.sleep_cycles,
          misses - less.misses, fetch_misses - less.fetch_misses};
}

Profile::Site::Site(const Instruction& in, u32 address)
    : pc(address), return_address(address + in.length), kind(Kind::Jump) {
  if (in.rd != 0) kind = Kind::Call;
  if (is_return(in)) kind = Kind::Return;
}

Profile::Profile(u32 entry, std::function<bool(u32)> starts_function)
    : starts_function_(std::move(starts_function)),
      paths_{{.entry = entry}},
      stack_{{{}, nullptr, 0, 1, Site::Kind::Call, true}} {}

void Profile::jumped(Site& site, u32 target, const Cost& now) {
  if (site.kind == Site::Kind::Return) return return_to(target, now);
  if (target != site.last_target) {
    site.last_target = target;
    site.last_parent = ~0U;
    const bool calls = site.kind != Site::Kind::Jump || starts_function_(target);
    site.last_arc = calls ? &arcs_[{site.pc, target}] : nullptr;
  }
  if (site.last_arc != nullptr && stack_.size() < kMaxStackDepth) enter(site, target, now);
}

void Profile::enter(Site& site, u32 target, const Cost& now) {
  const bool is_tail = site.kind == Site::Kind::Jump;
  const u32 return_address = is_tail ? stack_.back().return_address : site.return_address;
  if (is_tail && paths_[stack_.back().path].entry == target) return;  // A loop, not a tail call.
  // A chain of tail calls can be endless, so past the depth limit each replaces the last.
  if (is_tail && stack_.back().kind == Site::Kind::Jump && stack_.size() > kMaxPathDepth) {
    unwind_to(stack_.size() - 1, now);
  }
  const u32 parent = stack_.back().path;
  u32 path = parent;
  if (stack_.size() <= kMaxPathDepth) {
    if (site.last_parent != parent) site.last_path = path_below(parent, target);
    site.last_parent = parent;
    path = site.last_path;
  }
  stack_.push_back({own(now), site.last_arc, path, return_address, site.kind, path != parent});
}

u32 Profile::path_below(u32 parent, u32 entry) {
  const u64 key = u64{parent} << 32 | entry;
  if (const auto found = children_.find(key); found != children_.end()) return found->second;
  if (paths_.size() >= kMaxPaths) return parent;
  paths_.push_back({parent, entry});
  return children_[key] = static_cast<u32>(paths_.size() - 1);
}

// Frames above the matching one are tail calls, or were abandoned by something like longjmp.
void Profile::return_to(u32 address, const Cost& now) {
  const std::size_t lowest = stack_.size() - std::min(stack_.size() - 1, kMaxSkippedFrames);
  for (std::size_t depth = stack_.size(); depth-- > lowest;) {
    if (stack_[depth].return_address == address && stack_[depth].kind == Site::Kind::Call) {
      return unwind_to(depth, now);
    }
  }
}

void Profile::left_handler(const Cost& now) {
  const std::size_t lowest = stack_.size() - std::min(stack_.size() - 1, kMaxSkippedFrames);
  for (std::size_t depth = stack_.size(); depth-- > lowest;) {
    if (stack_[depth].kind == Site::Kind::Trap) return unwind_to(depth, now);
  }
}

void Profile::switch_task(std::size_t task, const Cost& now) {
  if (task == running_) return;
  suspended_[running_] = {std::move(stack_), own(now)};
  running_ = task;
  Suspended& next = suspended_[task];
  stack_ = std::exchange(next.stack, {});
  of_others_ = now - next.own;
  if (!stack_.empty()) return;
  const auto [entry, is_new] = tasks_.try_emplace(task, Task{static_cast<u32>(paths_.size())});
  if (is_new) paths_.emplace_back();
  stack_.push_back({own(now), nullptr, entry->second.root, 1, Site::Kind::Call, true});
}

void Profile::begin_task(u32 entry, const Cost& now) {
  if (running_ == 0) return;
  unwind_to(1, now);
  Task& task = tasks_[running_];
  const u32 path = path_below(task.root, entry);
  if (path == task.root) return;
  task.entries.insert(path);
  stack_.push_back({own(now), nullptr, path, 1, Site::Kind::Call, true});
}

void Profile::end_task(std::size_t task, const Cost& now) {
  const std::size_t running = running_;
  if (task != running && suspended_[task].stack.empty()) return;
  switch_task(task, now);
  unwind_to(1, now);
  switch_task(running, now);
}

void Profile::end_all_calls(const Cost& now) {
  for (const auto& [number, task] : tasks_) {
    if (number != running_ && suspended_[number].stack.empty()) continue;
    switch_task(number, now);
    unwind_to(0, now);
  }
  switch_task(0, now);
  unwind_to(1, now);
}

void Profile::finish(const Cost& now) {
  end_all_calls(now);
  paths_.front().calls = {1, now};
}

void Profile::unwind_to(std::size_t depth, const Cost& now) {
  for (; stack_.size() > depth; stack_.pop_back()) {
    const Frame& frame = stack_.back();
    const Cost cost = own(now) - frame.start;
    for (Calls* calls : {frame.arc, frame.has_own_path ? &paths_[frame.path].calls : nullptr}) {
      if (calls == nullptr) continue;
      ++calls->count;
      calls->cost += cost;
    }
  }
}

}  // namespace pqvp::core
