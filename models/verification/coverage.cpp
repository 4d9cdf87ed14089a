#include "models/verification/coverage.hpp"

#include <algorithm>
#include <map>

#include "models/verification/defaults.hpp"

namespace pqvp {

std::size_t Coverage::declare(const std::vector<std::string>& names) {
  names_.insert(names_.end(), names.begin(), names.end());
  is_hit_.resize(names_.size());
  return names_.size() - names.size();
}

void Coverage::merge(const Coverage& other) {
  std::map<std::string, std::size_t> indices;
  for (std::size_t i = 0; i < total(); ++i) indices[names_[i]] = i;
  for (std::size_t i = 0; i < other.total(); ++i) {
    const auto [entry, is_new] = indices.try_emplace(other.names_[i], total());
    if (is_new) declare({entry->first});
    is_hit_[entry->second] |= other.is_hit_[i];
  }
}

std::vector<std::string> Coverage::names_where(u8 is_hit) const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < total(); ++i) {
    if (is_hit_[i] == is_hit) names.push_back(names_[i]);
  }
  return names;
}

void Covergroup::bins(const std::vector<std::string>& names, Sampler sampler) {
  open_.push_back({declare(names), names.size(), names.size(), std::move(sampler)});
}

void Covergroup::point(const std::string& name, std::function<bool(const Transaction&)> is_hit) {
  bins({name}, [is_hit = std::move(is_hit)](const Transaction& transaction, const Hit& hit) {
    if (is_hit(transaction)) hit(0);
  });
}

void Covergroup::sample(const Transaction& transaction) {
  for (Open& open : open_) {
    if (open.left == 0) continue;
    open.sampler(transaction, [this, &open](std::size_t bin) {
      if (bin >= open.count || is_hit_[open.first + bin] != 0) return;
      hit(open.first + bin);
      --open.left;
    });
  }
}

Covergroup covergroup_of(const BlockType& type, const Settings& settings, Probing probing) {
  Covergroup group;
  if (type.is_users || !type.coverage) add_default_points(group, type, settings, probing);
  if (type.coverage) type.coverage(group, settings);
  return group;
}

u64 count_of(const Block& block, std::string_view counter) {
  const Counters counters = block.counters();
  const auto found = std::ranges::find(counters, counter, &Counter::name);
  return found == counters.end() ? 0 : found->value;
}

}  // namespace pqvp
