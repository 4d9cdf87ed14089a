#include "vp/cost/block_part.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "vp/config/isa_string.hpp"
#include "vp/cost/logic.hpp"
#include "vp/cost/sram.hpp"
#include "vp/text/text.hpp"

namespace pqvp::cost {
namespace {

constexpr double kMicro = 1e-6;  // Also the square millimetres in a square micrometre.
constexpr double kNanosecondsInSecond = 1e9;

void add_extensions(core::Extensions extensions, Values& values) {
  const auto has = [&](core::Extensions omission) { return (extensions & omission) != omission; };
  values["m"] = has(core::kNoM) ? 1 : 0;
  values["a"] = has(core::kNoA) ? 1 : 0;
  values["c"] = has(core::kNoC) ? 1 : 0;
  for (std::size_t bit = 0; bit < std::size(core::kExtensionNames); ++bit) {
    values[std::string(core::kExtensionNames[bit])] = (extensions >> bit) & 1;
  }
}

// Those whose values are numbers or flags.
Values parameters_of(const Section& section) {
  Values values;
  for (const auto& [name, text] : section.table("parameters")) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == '\0' && std::isfinite(number)) values[name] = number;
    if (text == "true" || text == "false") values[name] = text == "true" ? 1 : 0;
  }
  return values;
}

Values settings_of(const Section& section) {
  Values values = parameters_of(section);
  for (const SettingSpec& spec : section.specs) {
    const u64 value = section.values.at(spec.key);
    values[spec.key] = static_cast<double>(value);
    if (!spec.parameter.empty()) values[spec.parameter] = static_cast<double>(value);
    if (spec.unit == Unit::Isa) add_extensions(Isa::from_setting(value).extensions, values);
  }
  return values;
}

}  // namespace

void add_macros(Part& part, const Sram& macro, double count, const Linear& reads,
                const Linear& writes) {
  part.sram_mm2 += count * macro.area_um2 * kMicro;
  part.area_mm2 = part.area_mm2.value_or(0) + count * macro.area_um2 * kMicro;
  part.leakage_w += count * macro.leakage_uw * kMicro;
  part.max_clock_hz =
      std::min(part.max_clock_hz.value_or(HUGE_VAL), kNanosecondsInSecond / macro.period_ns);
  if (!part.switching_j) return;
  part.switching_j->add(reads, macro.read_pj * kPico);
  part.switching_j->add(writes, macro.write_pj * kPico);
}

BlockCost::BlockCost(const Technology& technology, const Section& section)
    : technology_(technology), section_(section), settings_(settings_of(section)) {
  const bool is_users =
      !section.words("rtl").empty() || section.type->kind == InstanceType::Kind::UsersBlock;
  for (const std::string& name :
       {section.name, section.word("top").value_or(section.name), section.type->name}) {
    const auto entry = technology.blocks.find(name);
    // Our figures say nothing of someone else's RTL.
    if (entry == technology.blocks.end() || (is_users && entry->second.is_bundled)) continue;
    figures_ = &entry->second;
    complete_settings(is_users);
    return;
  }
  lack_ = fmt::format("{} has no figures for {}", technology.name, is_users ? "its RTL" : "it");
}

void BlockCost::complete_settings(bool has_parameters) {
  const Values& stated = figures_->designs.front().settings;
  for (const auto& [name, value] : stated) {
    // A parameter that the platform leaves at the RTL's default is as in the first design.
    settings_[name] = has_parameters && !settings_.contains(name)
                          ? value
                          : Expression(name, figures_->place).value(settings_);
  }
  std::optional<std::string> unknown = unvaried_setting(*figures_, settings_);
  for (const auto& [name, value] : parameters_of(section_)) {
    if (!stated.contains(name)) unknown = name;
  }
  if (unknown) {
    lack_ = fmt::format("{} has no design with {} = {}", technology_.name, printable(*unknown),
                        settings_.at(*unknown));
  } else if (!figures_->memories.empty() && technology_.srams.empty()) {
    lack_ = technology_.name + " has no [[sram]]";
  }
}

Linear BlockCost::count(const Expression& expression, const Traffic& served) const {
  Linear named;
  for (const auto& [name, weight] : expression.count(settings_).weights) {
    if (name == "served_reads" || name == "served_writes") {
      named.add(name == "served_reads" ? served.reads : served.writes, weight);
    } else {
      named.weights[name == kCycles ? name : section_.name + "." + name] += weight;
    }
  }
  return named;
}

std::optional<Traffic> BlockCost::traffic(const Traffic& served) const {
  if (figures_ == nullptr) return std::nullopt;
  return Traffic{count(figures_->reads, served), count(figures_->writes, served),
                 count(figures_->fetches, served)};
}

Part BlockCost::part(const std::optional<Traffic>& served) const {
  Part part{.name = section_.name, .is_block = true, .lack = lack_};
  const Traffic known = served.value_or(Traffic());
  part.busy_cycles = figures_ != nullptr         ? count(figures_->busy, known)
                     : section_.block != nullptr ? Linear{0, {{section_.name + ".busy_cycles", 1}}}
                                                 : Linear{0, {{std::string(kCycles), 1}}};
  if (!lack_.empty()) return part;

  const auto [design, is_interpolated] = estimate_logic(*figures_, settings_);
  part.area_mm2 = design.area_um2 * kMicro;
  part.max_clock_hz = kNanosecondsInSecond / design.period_ns;
  part.leakage_w = design.leakage_uw * kMicro;
  part.is_interpolated = is_interpolated;
  if (!design.energy) {
    part.lack = technology_.name + " has no energies for it";
  } else if (!served) {
    part.lack = "it serves a block that has no figures";
  } else {
    Linear& switching = part.switching_j.emplace();
    for (const auto& [events, pj] : *design.energy) switching.add(count(events, known), pj * kPico);
  }
  add_memories(part, known);
  return part;
}

void BlockCost::add_memories(Part& part, const Traffic& served) const {
  const auto positive = [&](const Expression& expression) {
    const double value = expression.value(settings_);
    if (value <= 0) expression.refuse(fmt::format("it is {}, and must be above 0", value));
    return value;
  };
  for (const Macros& macros : figures_->memories) {
    if (macros.count.value(settings_) == 0) continue;
    Sram macro = estimate_sram(technology_.srams, positive(macros.width), positive(macros.bytes));
    macro.area_um2 *= positive(macros.area_factor);
    add_macros(part, macro, positive(macros.count), count(macros.reads, served),
               count(macros.writes, served));
  }
}

}  // namespace pqvp::cost
