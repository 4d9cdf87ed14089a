#include "vp/tools/leaks/findings.hpp"

#include <fmt/format.h>

namespace pqvp::leaks {

Findings::Findings(const ToolContext& context)
    : hart_(context.platform.hart()),
      image_(context.image),
      console_(context.console),
      lines_(context.image),
      is_wanted_(context.options.check_leaks) {}

void Findings::note(std::string_view what, u32 pc) {
  if (!is_wanted_) return;
  auto known = by_instruction_.find({pc, what});
  if (known == by_instruction_.end()) {
    const std::optional<std::size_t> place = has_left_some_out_ ? std::nullopt : place_of(what, pc);
    if (!place) return;
    known = by_instruction_.emplace(std::pair(pc, what), *place).first;
  }
  ++places_[known->second].count;
}

std::optional<std::size_t> Findings::place_of(std::string_view what, u32 pc) {
  const SourceLine line = lines_.at(pc);
  const std::string location = lines_.describe(pc);
  const std::string key = fmt::format("{} {} {}", what, location, line.file.empty() ? pc : 0);
  if (const auto known = by_source_.find(key); known != by_source_.end()) return known->second;
  if (places_.size() == kMaxPlaces) {
    has_left_some_out_ = true;
    console_.report(fmt::format("pqvp: leaks past the first {} places are left out\n", kMaxPlaces));
    return std::nullopt;
  }
  console_.report(fmt::format("pqvp: leak: secret {} at {:#010x}\n  in {}\n", what, pc, location));
  places_.push_back({std::string(what), pc, image_.function_at(pc).value_or(""), line.file,
                     line.number, location});
  return by_source_[key] = places_.size() - 1;
}

}  // namespace pqvp::leaks
