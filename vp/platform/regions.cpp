#include "vp/platform/regions.hpp"

#include <fmt/format.h>

#include <utility>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

void add_to(Progress& total, Progress more, CounterList::Sign sign) {
  total.cycles += static_cast<u64>(sign) * more.cycles;
  total.instructions += static_cast<u64>(sign) * more.instructions;
}

void add_to(std::vector<u64>& totals, const std::vector<u64>& more, CounterList::Sign sign) {
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += static_cast<u64>(sign) * more[i];
}

inline void count_call(Region& region, Progress spent, const MemoryUse& memory) {
  ++region.calls;
  region.last_cycles = spent.cycles;
  add_to(region.total, spent, CounterList::Sign::Plus);
  region.memory.raise_to(memory);
}

}  // namespace

void Regions::count(std::function<void(CounterList&)> list_counters) {
  Counters counters;
  CounterList list(counters);
  list_counters(list);
  counter_count_ += counters.size();
  counter_sources_.push_back(std::move(list_counters));
}

[[gnu::always_inline]] inline void Regions::add_counters_to(std::vector<u64>& totals,
                                                            CounterList::Sign sign) const {
  CounterList list(totals, sign);
  for (const auto& list_counters : counter_sources_) list_counters(list);
}

[[gnu::always_inline]] inline void Regions::add_counters_to(const Call& call,
                                                            CounterList::Sign sign) {
  std::vector<u64>& of_all = regions_[call.region].counters;
  if (tasks_.empty()) return add_counters_to(of_all, sign);
  Task& task = tasks_[running_];
  scratch_ = task.totals.counters;
  add_counters_to(scratch_, CounterList::Sign::Plus);
  add_to(of_all, scratch_, sign);
  if (call.of_task) add_to(task.regions[*call.of_task].counters, scratch_, sign);
}

Progress Regions::own(Progress now) const {
  if (!tasks_.empty()) add_to(now, tasks_[running_].totals.progress, CounterList::Sign::Plus);
  return now;
}

std::optional<std::size_t> Regions::find_or_add(std::string_view name) {
  const std::size_t parent = open_.empty() ? 0 : open_.back().region + 1;
  if (const auto known = children_[parent].find(name); known != children_[parent].end()) {
    return known->second;
  }
  // A name may have a slash in it, so another parent may have led to the same path.
  const std::string path = (open_.empty() ? "" : std::string(innermost()) + "/") + printable(name);
  if (regions_.size() == kMaxRegions && !by_path_.contains(path)) return std::nullopt;
  const auto [entry, is_new] = by_path_.try_emplace(path, regions_.size());
  if (is_new) {
    regions_.push_back({.path = path, .depth = open_.size()});
    regions_.back().counters.resize(counter_count_);
    children_.emplace_back();
  }
  children_[parent].emplace(name, entry->second);
  return entry->second;
}

std::optional<std::size_t> Regions::find_or_add_in_task(std::size_t region) {
  Task& task = tasks_[running_];
  if (const auto known = task.by_region.find(region); known != task.by_region.end()) {
    return known->second;
  }
  if (++regions_of_tasks_ > kMaxRegionsOfTasks) return std::nullopt;
  task.regions.push_back({.path = regions_[region].path, .depth = open_.size()});
  task.regions.back().counters.resize(counter_count_);
  return task.by_region[region] = task.regions.size() - 1;
}

bool Regions::begin(std::string_view name, Progress now) {
  const bool is_too_deep = unrecorded_depth_ != 0 || open_.size() == kMaxDepth;
  const std::optional<std::size_t> region = is_too_deep ? std::nullopt : find_or_add(name);
  if (!region) {
    ++unrecorded_depth_;
    return false;
  }
  open_.push_back(
      {*region, own(now), tasks_.empty() ? std::nullopt : find_or_add_in_task(*region)});
  add_counters_to(open_.back(), CounterList::Sign::Minus);
  if (meter_ != nullptr) meter_->begin();
  return true;
}

bool Regions::end(Progress now) {
  if (unrecorded_depth_ != 0) {
    --unrecorded_depth_;
    return true;
  }
  if (open_.empty()) return false;
  const Call& call = open_.back();
  Progress spent = own(now);
  add_to(spent, call.start, CounterList::Sign::Minus);
  const MemoryUse memory = meter_ != nullptr ? meter_->end() : MemoryUse();
  count_call(regions_[call.region], spent, memory);
  if (call.of_task) count_call(tasks_[running_].regions[*call.of_task], spent, memory);
  add_counters_to(call, CounterList::Sign::Plus);
  open_.pop_back();
  return true;
}

void Regions::end_open(Progress now) {
  unrecorded_depth_ = 0;
  while (!open_.empty()) end(now);
}

void Regions::end_all(Progress now) {
  for (std::size_t task = 0; task < tasks_.size(); ++task) {
    if (task != running_) end_task(task, now);
  }
  end_open(now);
}

void Regions::add_tasks_up_to(std::size_t task) {
  while (tasks_.size() <= task) {
    Task& added = tasks_.emplace_back();
    added.totals.counters.resize(counter_count_);
    if (tasks_.size() > 1)
      added.spans.last_epoch = std::make_shared<std::unordered_map<u32, u64>>();
  }
}

void Regions::exchange_open_with(Task& task) {
  std::swap(open_, task.open);
  std::swap(unrecorded_depth_, task.unrecorded_depth);
  if (meter_ != nullptr) std::swap(meter_->spans(), task.spans);
}

void Regions::make_running(std::size_t task, Progress now) {
  using enum CounterList::Sign;
  scratch_.assign(counter_count_, 0);
  add_counters_to(scratch_, Plus);
  for (const auto& [which, sign] : {std::pair(running_, Plus), std::pair(task, Minus)}) {
    add_to(tasks_[which].totals.progress, now, sign);
    add_to(tasks_[which].totals.counters, scratch_, sign);
    exchange_open_with(tasks_[which]);
  }
  running_ = task;
}

void Regions::switch_task(std::size_t task, Progress now) {
  add_tasks_up_to(task);
  make_running(task, now);
  if (meter_ != nullptr) meter_->resume();
}

void Regions::end_task(std::size_t task, Progress now) {
  if (tasks_[task].open.empty() && tasks_[task].unrecorded_depth == 0) return;
  const std::size_t running = running_;
  make_running(task, now);
  end_open(now);
  make_running(running, now);
}

TaskTotals Regions::totals_of(std::size_t task, Progress now) const {
  TaskTotals totals = tasks_[task].totals;
  if (task != running_) return totals;
  totals.progress = own(now);
  add_counters_to(totals.counters, CounterList::Sign::Plus);
  return totals;
}

bool RegionWatch::update(const Regions& regions) {
  const bool was_inside = inside();
  const bool is_other_task = std::exchange(task_, regions.task()) != regions.task();
  if (is_other_task || regions.depth() < depth_) depth_ = 0;
  // In the same task, only the innermost region can be new.
  for (std::size_t depth = is_other_task ? 1 : std::max<std::size_t>(regions.depth(), 1);
       !inside() && depth <= regions.depth(); ++depth) {
    if (matches(regions.path_at(depth))) depth_ = depth;
  }
  has_begun_ |= inside();
  return inside() != was_inside;
}

std::string RegionWatch::explain_absence(const Regions& regions,
                                         std::string_view consequence) const {
  std::vector<std::string> paths;
  for (const Region& region : regions.all()) paths.push_back(region.path);
  return fmt::format("no region '{}' began, so {}; {}", printable(name_), consequence,
                     suggest(name_, paths, "--stats lists those that did"));
}

}  // namespace pqvp
