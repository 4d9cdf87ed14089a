#include "vp/platform/regions.hpp"

#include <fmt/format.h>

#include "vp/text/text.hpp"

namespace pqvp {

bool Regions::begin(const std::string& name, Snapshot now) {
  const std::string path = open_.empty() ? name : std::string(innermost()) + "/" + name;
  const bool is_full = regions_.size() == kMaxRegions && !by_path_.contains(path);
  if (unrecorded_depth_ != 0 || open_.size() == kMaxDepth || is_full) {
    ++unrecorded_depth_;
    return false;
  }
  const auto [entry, is_new] = by_path_.try_emplace(path, regions_.size());
  if (is_new) {
    regions_.push_back({.path = path, .depth = open_.size()});
    regions_.back().total.counters.resize(now.counters.size());
  }
  open_.push_back({entry->second, std::move(now)});
  if (meter_ != nullptr) meter_->begin();
  return true;
}

bool Regions::end(const Snapshot& now) {
  if (unrecorded_depth_ != 0) {
    --unrecorded_depth_;
    return true;
  }
  if (open_.empty()) return false;
  const Snapshot& start = open_.back().start;
  Region& region = regions_[open_.back().region];
  ++region.calls;
  region.last_cycles = now.cycles - start.cycles;
  region.total.cycles += region.last_cycles;
  region.total.instructions += now.instructions - start.instructions;
  for (std::size_t i = 0; i < now.counters.size(); ++i) {
    region.total.counters[i] += now.counters[i] - start.counters[i];
  }
  if (meter_ != nullptr) region.memory.raise_to(meter_->end());
  open_.pop_back();
  return true;
}

void Regions::end_all(const Snapshot& now) {
  unrecorded_depth_ = 0;
  while (!open_.empty()) end(now);
}

std::string_view Regions::innermost() const {
  return open_.empty() ? std::string_view() : regions_[open_.back().region].path;
}

bool RegionWatch::update(const Regions& regions) {
  if (inside()) {
    if (regions.depth() < depth_) depth_ = 0;
    return !inside();
  }
  const std::string_view path = regions.innermost();
  if (path != name_ && !path.ends_with("/" + name_)) return false;
  depth_ = regions.depth();
  has_begun_ |= inside();
  return inside();
}

std::string RegionWatch::explain_absence(const Regions& regions,
                                         std::string_view consequence) const {
  std::vector<std::string> paths;
  for (const Region& region : regions.all()) paths.push_back(region.path);
  return fmt::format("no region '{}' began, so {}; {}", printable(name_), consequence,
                     suggest(name_, paths, "--stats lists those that did"));
}

}  // namespace pqvp
