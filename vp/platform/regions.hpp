#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "models/common/counters.hpp"
#include "vp/platform/memory_meter.hpp"

namespace pqvp {

// How far the core has got, or how far it got between two moments.
struct Progress {
  u64 cycles = 0;
  u64 instructions = 0;
};

struct Region {
  std::string path;
  std::size_t depth = 0;
  u64 calls = 0;
  u64 last_cycles = 0;
  Progress total;
  // All the blocks' counters, concatenated. A call subtracts their values when it begins and adds
  // them when it ends, so they mean nothing while one is open.
  std::vector<u64> counters;
  MemoryUse memory;  // The maximum over all calls.
};

// What has happened while one task ran.
struct TaskTotals {
  Progress progress;
  std::vector<u64> counters;
};

// Adds up what happens inside the regions that firmware opens and closes. Where tasks are followed,
// each has its own open regions, whose clocks and counters stand still while another task runs.
class Regions {
 public:
  static constexpr std::size_t kMaxDepth = 64;
  static constexpr std::size_t kMaxRegions = 10'000;
  static constexpr std::size_t kMaxRegionsOfTasks = 20'000;  // Those of all tasks together.
  static constexpr u32 kMaxNameBytes = 128;

  void measure_with(MemoryMeter& meter) { meter_ = &meter; }
  // Adds one block's counters. Call it before the first region begins.
  void count(std::function<void(CounterList&)> list_counters);

  // Returns false if a limit keeps the region from being recorded. It must still be ended.
  // `name` is as the firmware has it, and need not be printable.
  bool begin(std::string_view name, Progress now);
  // False if none was open.
  bool end(Progress now);
  // Those of all tasks.
  void end_all(Progress now);

  // In the order of their first calls. Each is the sum over all tasks.
  const std::vector<Region>& all() const { return regions_; }
  // These three are about the running task.
  std::string_view innermost() const { return open_.empty() ? "" : path_at(open_.size()); }
  std::size_t depth() const { return open_.size(); }
  std::string_view path_at(std::size_t depth) const {
    return regions_[open_[depth - 1].region].path;
  }

  // Call it before the first region begins. Task 0 then runs, which stands for no task.
  void follow_tasks() { add_tasks_up_to(0); }
  std::size_t task() const { return running_; }
  void switch_task(std::size_t task, Progress now);
  // Ends the regions of a task that is not running, as of when it last ran.
  void end_task(std::size_t task, Progress now);
  std::size_t depth_of(std::size_t task) const {
    return task == running_ ? depth() : tasks_[task].open.size();
  }
  const std::vector<Region>& all_of(std::size_t task) const { return tasks_[task].regions; }
  TaskTotals totals_of(std::size_t task, Progress now) const;
  bool has_left_out_regions_of_tasks() const { return regions_of_tasks_ > kMaxRegionsOfTasks; }

 private:
  struct Call {
    std::size_t region;
    Progress start;                      // By the task's own clock.
    std::optional<std::size_t> of_task;  // Among the task's regions.
  };
  struct Task {
    // While it runs, the platform's totals must be added to these.
    TaskTotals totals;
    std::vector<Region> regions;
    std::unordered_map<std::size_t, std::size_t> by_region;
    // These three are put aside here while it does not run.
    std::vector<Call> open;
    u64 unrecorded_depth = 0;
    MemoryMeter::Spans spans;
  };
  using Children = std::map<std::string, std::size_t, std::less<>>;

  // The region of this name inside the innermost one. Empty if it is new and there is no room.
  std::optional<std::size_t> find_or_add(std::string_view name);
  std::optional<std::size_t> find_or_add_in_task(std::size_t region);
  void add_counters_to(std::vector<u64>& totals, CounterList::Sign sign) const;
  void add_counters_to(const Call& call, CounterList::Sign sign);
  void end_open(Progress now);
  Progress own(Progress now) const;
  void add_tasks_up_to(std::size_t task);
  void exchange_open_with(Task& task);
  void make_running(std::size_t task, Progress now);

  std::vector<Region> regions_;
  std::unordered_map<std::string, std::size_t> by_path_;
  // These spare a later call from building its path. The first is for the top level, and then
  // there is one for each region.
  std::vector<Children> children_{1};
  std::vector<Call> open_;
  std::vector<std::function<void(CounterList&)>> counter_sources_;
  std::size_t counter_count_ = 0;
  MemoryMeter* meter_ = nullptr;
  u64 unrecorded_depth_ = 0;
  std::vector<Task> tasks_;  // Empty unless they are followed.
  std::size_t running_ = 0;
  std::size_t regions_of_tasks_ = 0;
  std::vector<u64> scratch_;
};

// Tells when the running task is inside a region that the user has named, by its path or its end.
class RegionWatch {
 public:
  explicit RegionWatch(std::string name) : name_(std::move(name)), ending_("/" + name_) {}

  // Call it after each begin, end and task switch. Returns whether `inside` has changed.
  bool update(const Regions& regions);

  const std::string& name() const { return name_; }
  bool matches(std::string_view path) const { return path == name_ || path.ends_with(ending_); }
  bool inside() const { return depth_ != 0; }
  bool has_begun() const { return has_begun_; }
  // Returns the warning for a region that never began.
  std::string explain_absence(const Regions& regions, std::string_view consequence) const;

 private:
  std::string name_;
  std::string ending_;
  std::size_t depth_ = 0;
  std::size_t task_ = 0;
  bool has_begun_ = false;
};

}  // namespace pqvp
