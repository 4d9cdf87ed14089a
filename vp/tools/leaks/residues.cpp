#include "vp/tools/leaks/residues.hpp"

#include <fmt/ranges.h>

#include "vp/text/text.hpp"

namespace pqvp::leaks {
namespace {

std::string describe_place(const Residue& residue) {
  const auto [first, size] = residue.range;
  const std::string addresses = fmt::format("{:#010x}-{:#010x}", first, first + size - 1);
  if (residue.block.empty()) {
    const u32 depth = residue.sp - first;
    return fmt::format("the stack, sp-{} to sp-{} ({})", depth, depth - size + 1, addresses);
  }
  return fmt::format("{}: {}{}", residue.block, printable(residue.state),
                     size == 0 ? "" : " (" + addresses + ")");
}

std::string_view kind_of(const std::string& block) { return block.empty() ? "stack" : "block"; }

// A shorter name comes first, so that v8 is before v10.
std::string list_states(const std::set<std::string>& states) {
  std::vector<std::string> names(states.begin(), states.end());
  std::ranges::stable_sort(names, {}, &std::string::size);
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

void Remains::Share::add(const Share& other, Origins& origins) {
  origin = origins.join(origin, other.origin);
  bits += other.bits;
  states.insert(other.states.begin(), other.states.end());
  if (other.range.size == 0) return;
  if (range.size == 0) range = other.range;
  const u32 last = std::max(range.base + range.size - 1, other.range.base + other.range.size - 1);
  range.base = std::min(range.base, other.range.base);
  range.size = last - range.base + 1;
}

Residues::Residues(const ToolContext& context, const Plane& plane, const Witnesses& witnesses)
    : image_(context.image), console_(context.console), plane_(plane), witnesses_(witnesses) {
  // `paths_` knows a finding by its address.
  places_.findings.reserve(kMaxPlaces);
  places_.accepted.reserve(kMaxPlaces);
}

void Residues::note(const std::string& region, const Remains& remains, u32 sp) {
  Origins& origins = plane_.memory.origins();
  std::map<std::pair<Function, const Acceptance*>, Group> groups;
  for (const auto& [known_writer, share] : remains.by_writer) {
    // A user's rules may have kept something other than what ShadowMemory::writer() gave them.
    const Site writer = witnesses_.calls.has_site(known_writer)
                            ? known_writer
                            : witnesses_.calls.bare_site(known_writer);
    const CallStack::Step step = witnesses_.calls.step(writer);
    Group& group = groups[{image_.symbol_at(step.pc).value_or(Function{"", step.pc}),
                           acceptance_of(writer, kind_of(remains.block))}];
    group.all.add(share, origins);
    group.bits_by_pc[step.pc] += share.bits;
    Group::Writer& main = group.by_caller[step.caller];
    if (share.bits > main.bits) main = {writer, share.bits, main.origin};
    main.origin = origins.join(main.origin, share.origin);
  }
  for (const auto& [key, group] : groups) {
    const auto bits_of = [](const auto& entry) { return entry.second; };
    const Residue now{.region = region,
                      .block = remains.block,
                      .state = list_states(group.all.states),
                      .range = group.all.range,
                      .sp = sp,
                      .bits = group.all.bits,
                      .address = std::ranges::max_element(group.bits_by_pc, {}, bits_of)->first,
                      .function = key.first.name};
    Residue* const residue = find_or_add(now, key.second);
    if (residue == nullptr) continue;
    ++residue->count;
    const std::string news = add_paths(*residue, group);
    if (news.empty() || key.second != nullptr) continue;
    console_.report(fmt::format("pqvp: not wiped: '{}' leaves {} secret bit{} in {}\n{}",
                                printable(region), with_commas(now.bits), now.bits == 1 ? "" : "s",
                                describe_place(now), news));
  }
}

const Acceptance* Residues::acceptance_of(Site writer, std::string_view kind) {
  if (witnesses_.suppressions.empty()) return nullptr;
  const auto [verdict, is_new] = verdicts_.try_emplace({writer, kind});
  if (is_new) {
    verdict->second =
        witnesses_.suppressions.match(Check::Wiping, kind, witnesses_.traces.of(writer));
  }
  return verdict->second;
}

// Returns null if there is no room for it.
Residue* Residues::find_or_add(Residue residue, const Acceptance* acceptance) {
  std::vector<Residue>& list = acceptance != nullptr ? places_.accepted : places_.findings;
  const auto known = std::ranges::find_if(list, [&](const Residue& other) {
    if (other.function != residue.function || other.region != residue.region ||
        other.block != residue.block || other.state != residue.state ||
        (acceptance != nullptr && other.trail.acceptance->place != acceptance->place)) {
      return false;
    }
    // Static functions may share a name.
    return other.address == residue.address ||
           (!other.function.empty() &&
            image_.symbol_at(other.address) == image_.symbol_at(residue.address));
  });
  if (known != list.end()) return &*known;
  if (list.size() == kMaxPlaces) {
    if (acceptance != nullptr) {
      places_.has_more_accepted = true;
    } else if (!std::exchange(places_.is_truncated, true)) {
      console_.report(
          fmt::format("pqvp: unwiped secrets past the first {} places are left out\n", kMaxPlaces));
    }
    return nullptr;
  }
  const StackTraces::Place& place = witnesses_.traces.place_of(residue.address);
  residue.file = place.frames.front().file;
  residue.line = place.frames.front().line;
  residue.location = place.location;
  if (acceptance != nullptr) residue.trail.acceptance = *acceptance;
  return &list.emplace_back(std::move(residue));
}

// Returns the lines of a message for those that are new. The one with the most bits comes first.
std::string Residues::add_paths(Residue& residue, const Group& group) {
  std::vector<Group::Writer> writers;
  writers.reserve(group.by_caller.size());
  for (const auto& [caller, writer] : group.by_caller) writers.push_back(writer);
  std::ranges::stable_sort(writers, std::greater{}, &Group::Writer::bits);
  std::set<std::size_t> seen;
  std::set<std::size_t> news;
  for (const Group::Writer& writer : writers) {
    const auto [known, is_new] = paths_.try_emplace({&residue, writer.site, writer.origin});
    if (is_new) {
      const StackTrace trace = witnesses_.traces.of(writer.site);
      const AddedPath added =
          add_path(residue.trail, {trace, plane_.sources_of(writer.origin, witnesses_.traces),
                                   entry_for(Check::Wiping, kind_of(residue.block), trace)});
      known->second = added.index;
      if (added.is_news) news.insert(*added.index);
    }
    if (known->second) seen.insert(*known->second);
  }
  for (const std::size_t index : seen) ++residue.trail.paths[index].count;
  std::string text;
  for (const std::size_t index : news) {
    const CallPath& path = residue.trail.paths[index];
    const u32 pc = path.stack.frames.front().address;
    text += fmt::format("  written at {:#010x} in {}\n{}", pc,
                        witnesses_.traces.place_of(pc).location, format_path(path, plane_.subject));
  }
  return text;
}

}  // namespace pqvp::leaks
