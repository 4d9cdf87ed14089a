#include "vp/platform/regions.hpp"

#include <fmt/format.h>

#include "vp/text/text.hpp"

namespace pqvp {

void Regions::count(std::function<void(CounterList&)> list_counters) {
  Counters counters;
  CounterList list(counters);
  list_counters(list);
  counter_count_ += counters.size();
  counter_sources_.push_back(std::move(list_counters));
}

void Regions::add_counters_to(Region& region, CounterList::Sign sign) const {
  CounterList list(region.counters, sign);
  for (const auto& list_counters : counter_sources_) list_counters(list);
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

bool Regions::begin(std::string_view name, Progress now) {
  const bool is_too_deep = unrecorded_depth_ != 0 || open_.size() == kMaxDepth;
  const std::optional<std::size_t> region = is_too_deep ? std::nullopt : find_or_add(name);
  if (!region) {
    ++unrecorded_depth_;
    return false;
  }
  open_.push_back({*region, now});
  add_counters_to(regions_[*region], CounterList::Sign::Minus);
  if (meter_ != nullptr) meter_->begin();
  return true;
}

bool Regions::end(Progress now) {
  if (unrecorded_depth_ != 0) {
    --unrecorded_depth_;
    return true;
  }
  if (open_.empty()) return false;
  const Progress start = open_.back().start;
  Region& region = regions_[open_.back().region];
  ++region.calls;
  region.last_cycles = now.cycles - start.cycles;
  region.total.cycles += region.last_cycles;
  region.total.instructions += now.instructions - start.instructions;
  add_counters_to(region, CounterList::Sign::Plus);
  if (meter_ != nullptr) region.memory.raise_to(meter_->end());
  open_.pop_back();
  return true;
}

void Regions::end_all(Progress now) {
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
  if (!matches(regions.innermost())) return false;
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
