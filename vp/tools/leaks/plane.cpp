#include "vp/tools/leaks/plane.hpp"

#include <fmt/format.h>

namespace pqvp::leaks {

Origin Plane::origin_at(Source::Kind kind, Site site) { return origin_of({kind, site}); }

Origin Plane::origin_of_variable(const std::string& name) {
  return origin_of({.kind = Source::Kind::Variable, .symbol = name});
}

Origin Plane::origin_of(const Record& record) {
  if (const auto known = origins_.find(record); known != origins_.end()) return known->second;
  const Origin origin = memory.origins().add_source();
  if (origin != kTooMany) records_[origin] = &origins_.emplace(record, origin).first->first;
  return origin;
}

u32 Plane::follow_mark(AddressRange range, bool sets, Site site, Console& console) {
  constexpr std::string_view kWords[][2] = {{"public", "secret"}, {"initialised", "uninitialised"}};
  memory.set_origin(sets ? origin_at(Source::Kind::Mark, site) : kNoOrigin);
  const u32 marked = memory.mark(range.base, range.size, sets);
  if (marked != range.size) {
    console.warn(fmt::format("the {} bytes at {:#010x} that are marked {} are not all in memory",
                             range.size, range.base,
                             kWords[static_cast<u8>(subject)][sets ? 1 : 0]));
  }
  return marked;
}

std::vector<Source> Plane::sources_of(Origin origin, StackTraces& traces) const {
  std::vector<Source> sources;
  for (const Origin each : memory.origins().sources_of(std::max(origin, kUnlabelled))) {
    if (const auto known = records_.find(each); known != records_.end()) {
      const auto& [kind, site, symbol] = *known->second;
      sources.push_back({kind, symbol, traces.of(site)});
    } else {
      const bool is_ram = each == kUnlabelled && subject == Subject::Uninitialised;
      sources.push_back({is_ram ? Source::Kind::Ram : Source::Kind::Unknown});
    }
  }
  return sources;
}

}  // namespace pqvp::leaks
