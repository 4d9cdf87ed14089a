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

// Adds up what happens inside the regions that firmware opens and closes.
class Regions {
 public:
  static constexpr std::size_t kMaxDepth = 64;
  static constexpr std::size_t kMaxRegions = 10'000;
  static constexpr u32 kMaxNameBytes = 128;

  void measure_with(MemoryMeter& meter) { meter_ = &meter; }
  // Adds one block's counters. Call it before the first region begins.
  void count(std::function<void(CounterList&)> list_counters);

  // Returns false if a limit keeps the region from being recorded. It must still be ended.
  // `name` is as the firmware has it, and need not be printable.
  bool begin(std::string_view name, Progress now);
  // False if none was open.
  bool end(Progress now);
  void end_all(Progress now);

  // In the order of their first calls.
  const std::vector<Region>& all() const { return regions_; }
  std::string_view innermost() const;
  std::size_t depth() const { return open_.size(); }

 private:
  struct Call {
    std::size_t region;
    Progress start;
  };
  using Children = std::map<std::string, std::size_t, std::less<>>;

  // The region of this name inside the innermost one. Empty if it is new and there is no room.
  std::optional<std::size_t> find_or_add(std::string_view name);
  void add_counters_to(Region& region, CounterList::Sign sign) const;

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
};

// Tells when the run is inside a region that the user has named, by its path or the end of it.
class RegionWatch {
 public:
  explicit RegionWatch(std::string name) : name_(std::move(name)), ending_("/" + name_) {}

  // Call it after each begin and end. Returns whether `inside` has changed.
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
  bool has_begun_ = false;
};

}  // namespace pqvp
