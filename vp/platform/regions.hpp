#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "vp/platform/memory_meter.hpp"

namespace pqvp {

// The platform's totals at one moment.
struct Snapshot {
  u64 cycles = 0;
  u64 instructions = 0;
  std::vector<u64> counters;  // All the blocks' counters, concatenated.
};

struct Region {
  std::string path;
  std::size_t depth = 0;
  u64 calls = 0;
  u64 last_cycles = 0;
  Snapshot total;
  MemoryUse memory;  // The maximum over all calls.
};

// Adds up what happens inside the regions that firmware opens and closes.
class Regions {
 public:
  static constexpr std::size_t kMaxDepth = 64;
  static constexpr std::size_t kMaxRegions = 10'000;
  static constexpr u32 kMaxNameBytes = 128;

  void measure_with(MemoryMeter& meter) { meter_ = &meter; }

  // Returns false if a limit keeps the region from being recorded. It must still be ended.
  bool begin(const std::string& name, Snapshot now);
  // False if none was open.
  bool end(const Snapshot& now);
  void end_all(const Snapshot& now);

  // In the order of their first calls.
  const std::vector<Region>& all() const { return regions_; }
  std::string_view innermost() const;
  std::size_t depth() const { return open_.size(); }

 private:
  struct Call {
    std::size_t region;
    Snapshot start;
  };

  std::vector<Region> regions_;
  std::unordered_map<std::string, std::size_t> by_path_;
  std::vector<Call> open_;
  MemoryMeter* meter_ = nullptr;
  u64 unrecorded_depth_ = 0;
};

// Tells when the run is inside a region that the user has named, by its path or the end of it.
class RegionWatch {
 public:
  explicit RegionWatch(std::string name) : name_(std::move(name)) {}

  // Call it after each begin and end. Returns whether `inside` has changed.
  bool update(const Regions& regions);

  const std::string& name() const { return name_; }
  bool inside() const { return depth_ != 0; }
  bool has_begun() const { return has_begun_; }
  // Returns the warning for a region that never began.
  std::string explain_absence(const Regions& regions, std::string_view consequence) const;

 private:
  std::string name_;
  std::size_t depth_ = 0;
  bool has_begun_ = false;
};

}  // namespace pqvp
