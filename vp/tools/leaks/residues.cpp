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

// A shorter name comes first, so that v8 is before v10.
std::string list_states(const std::set<std::string>& states) {
  std::vector<std::string> names(states.begin(), states.end());
  std::ranges::stable_sort(names, {}, &std::string::size);
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

void Remains::Share::add(const Share& other) {
  bits += other.bits;
  states.insert(other.states.begin(), other.states.end());
  if (other.range.size == 0) return;
  if (range.size == 0) range = other.range;
  const u32 last = std::max(range.base + range.size - 1, other.range.base + other.range.size - 1);
  range.base = std::min(range.base, other.range.base);
  range.size = last - range.base + 1;
}

Residues::Residues(const ToolContext& context)
    : image_(context.image), console_(context.console), lines_(context.image) {}

void Residues::note(const std::string& region, const Remains& remains, u32 sp) {
  struct Group {
    Remains::Share all;
    u32 main_writer = 0;
    u64 main_bits = 0;
  };
  std::map<Function, Group> groups;
  for (const auto& [writer, share] : remains.by_writer) {
    Group& group = groups[image_.symbol_at(writer).value_or(Function{"", writer})];
    group.all.add(share);
    if (share.bits <= group.main_bits) continue;
    group.main_writer = writer;
    group.main_bits = share.bits;
  }
  for (const auto& [function, group] : groups) {
    add({.region = region,
         .block = remains.block,
         .state = list_states(group.all.states),
         .range = group.all.range,
         .sp = sp,
         .bits = group.all.bits,
         .address = group.main_writer,
         .function = function.name,
         .count = 1});
  }
}

void Residues::add(Residue residue) {
  const auto known = std::ranges::find_if(places_, [&](const Residue& other) {
    if (other.function != residue.function || other.region != residue.region ||
        other.block != residue.block || other.state != residue.state) {
      return false;
    }
    // Static functions may share a name.
    return other.address == residue.address ||
           (!other.function.empty() &&
            image_.symbol_at(other.address) == image_.symbol_at(residue.address));
  });
  if (known != places_.end()) {
    ++known->count;
    return;
  }
  if (places_.size() == kMaxPlaces) {
    if (std::exchange(has_left_some_out_, true)) return;
    console_.report(
        fmt::format("pqvp: unwiped secrets past the first {} places are left out\n", kMaxPlaces));
    return;
  }
  const SourceLine line = lines_.at(residue.address);
  residue.file = line.file;
  residue.line = line.number;
  residue.location = lines_.describe(residue.address);
  console_.report(fmt::format(
      "pqvp: not wiped: '{}' leaves {} secret bit{} in {}\n  written at {:#010x} in {}\n",
      printable(residue.region), with_commas(residue.bits), residue.bits == 1 ? "" : "s",
      describe_place(residue), residue.address, residue.location));
  places_.push_back(std::move(residue));
}

}  // namespace pqvp::leaks
