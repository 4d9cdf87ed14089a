#include "vp/tools/leaks/findings.hpp"

#include <fmt/format.h>

namespace pqvp::leaks {

Findings::Findings(const ToolContext& context, const Plane& plane, const Witnesses& witnesses)
    : hart_(context.platform.hart()),
      console_(context.console),
      plane_(plane),
      witnesses_(witnesses),
      is_of_secrets_(plane.subject == Plane::Subject::Secrets),
      checks_leaks_(context.options.check_leaks) {}

// Uninitialised bits may be divided or handed on, since that only makes more of them.
bool Findings::is_wanted(std::string_view what) const {
  if (is_of_secrets_) return checks_leaks_;
  return what != "dividend" && what != "divisor" && what != "device register" &&
         what != "control register";
}

void Findings::note(std::string_view what, u32 pc, Origin origin) {
  if (!is_wanted(what)) return;
  const auto [list, place, path] = find_slot(what, pc, origin);
  if (list == nullptr) return;
  ++(*list)[place].count;
  if (path) ++(*list)[place].trail.paths[*path].count;
}

// Recursion can make millions of sites. Past the limits, only a suppression could tell them apart.
Findings::Slot Findings::find_slot(std::string_view what, u32 pc, Origin origin) {
  const Site site = witnesses_.calls.site(pc);
  if (const auto known = by_site_.find({site, origin, what}); known != by_site_.end()) {
    return known->second;
  }
  if (const auto full = without_room_.find({pc, origin, what}); full != without_room_.end()) {
    return full->second;
  }
  const Slot slot = add_slot(what, site, origin);
  if (!slot.path && witnesses_.suppressions.empty()) without_room_[{pc, origin, what}] = slot;
  return by_site_[{site, origin, what}] = slot;
}

Findings::Slot Findings::add_slot(std::string_view what, Site site, Origin origin) {
  const Check check = is_of_secrets_ ? Check::Leaks : Check::Uninitialised;
  const u32 pc = witnesses_.calls.step(site).pc;
  const StackTrace trace = witnesses_.traces.of(site);
  const Acceptance* const acceptance = witnesses_.suppressions.match(check, what, trace);
  Slot slot = place_for(what, pc, acceptance);
  if (slot.list == nullptr) return slot;

  Leak& leak = (*slot.list)[slot.place];
  const bool had_more_paths = leak.trail.has_more_paths;
  const AddedPath added = add_path(leak.trail, {trace, plane_.sources_of(origin, witnesses_.traces),
                                                entry_for(check, what, trace)});
  slot.path = added.index;
  if (acceptance != nullptr) return slot;
  if (added.is_news) {
    console_.report(fmt::format(
        "pqvp: {} {} at {:#010x}\n  in {}\n{}", is_of_secrets_ ? "leak: secret" : "uninitialised",
        what, pc, leak.location, format_path(leak.trail.paths[*added.index], plane_.subject)));
  } else if (leak.trail.has_more_paths && !had_more_paths) {
    console_.report(fmt::format("pqvp: the ways to {:#010x} past the first {} are left out\n",
                                leak.address, kMaxPaths));
  }
  return slot;
}

Findings::Slot Findings::place_for(std::string_view what, u32 pc, const Acceptance* acceptance) {
  const StackTraces::Place& place = witnesses_.traces.place_of(pc);
  const StackFrame& frame = place.frames.front();
  std::vector<Leak>& list = acceptance != nullptr ? places_.accepted : places_.findings;
  const std::string key = fmt::format("{} {} {} {}", what, place.location,
                                      frame.file.empty() ? pc : 0, fmt::ptr(acceptance));
  if (const auto known = by_source_.find(key); known != by_source_.end()) {
    return {&list, known->second};
  }
  if (list.size() == kMaxPlaces) {
    if (acceptance != nullptr) {
      places_.has_more_accepted = true;
    } else if (!std::exchange(places_.is_truncated, true)) {
      console_.report(fmt::format("pqvp: {} past the first {} places are left out\n",
                                  is_of_secrets_ ? "leaks" : "uninitialised values", kMaxPlaces));
    }
    return {};
  }
  list.push_back({std::string(what), pc, place.function, frame.file, frame.line, place.location});
  if (acceptance != nullptr) list.back().trail.acceptance = *acceptance;
  return {&list, by_source_[key] = list.size() - 1};
}

}  // namespace pqvp::leaks
