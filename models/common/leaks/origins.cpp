#include "models/common/leaks/origins.hpp"

#include <cstring>
#include <iterator>

#include "models/common/leaks/shadow_memory.hpp"

namespace pqvp::leaks {
namespace {

constexpr std::size_t kMaxOrigins = 1 << 16;
// Unions get only half of the numbers, so that they cannot crowd out new sources.
constexpr std::size_t kMaxUnions = kMaxOrigins / 2;

}  // namespace

Origin Origins::add_source() {
  if (sets_.size() == kMaxOrigins) return kTooMany;
  const auto source = static_cast<Origin>(sets_.size());
  sets_.push_back({source});
  return source;
}

Origin Origins::unite(Origin a, Origin b) {
  std::vector<Origin> members;
  std::ranges::set_union(sets_[a], sets_[b], std::back_inserter(members));
  if (members.size() > kMaxMembers) {
    const auto place = std::ranges::lower_bound(members, kTooMany);
    if (*place != kTooMany) members.insert(place, kTooMany);
    members.resize(kMaxMembers + 1);
  }
  Origin both = kTooMany;
  if (const auto known = unions_.find(members); known != unions_.end()) {
    both = known->second;
  } else if (sets_.size() < kMaxOrigins && unions_.size() < kMaxUnions) {
    both = unions_[members] = static_cast<Origin>(sets_.size());
    sets_.push_back(std::move(members));
  }
  recent_[slot_of(a, b)] = {a, b, both};
  return both;
}

Origin Origins::of_bytes(std::span<const u8> shadow, const Origin* origins) {
  if (!has_secret(shadow)) return kNoOrigin;
  const bool are_all_alike =
      std::memcmp(origins, origins + 1, (shadow.size() - 1) * sizeof(Origin)) == 0;
  if (are_all_alike) return std::max(origins[0], kUnlabelled);
  Origin all = kNoOrigin;
  Origin last = kNoOrigin;
  for (std::size_t at = 0; at < shadow.size(); ++at) {
    const Origin origin = std::max(origins[at], kUnlabelled);
    if (origin != last && shadow[at] != 0) all = join(all, last = origin);
  }
  return all;
}

void fill_origins(std::span<Origin> origins, Origin origin) {
  std::array<Origin, 8> piece;
  piece.fill(origin);
  for (; origins.size() >= piece.size(); origins = origins.subspan(piece.size())) {
    std::memcpy(origins.data(), piece.data(), sizeof piece);
  }
  std::ranges::fill(origins, origin);
}

}  // namespace pqvp::leaks
