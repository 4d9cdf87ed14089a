#include "vp/config/platform_config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "models/core/isa/isa.hpp"
#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

std::vector<Section> fixed_sections() {
  const SettingSpec timing{.key = "timing",
                           .unit = Unit::Choice,
                           .help = "The core's timing model",
                           .choices = {"cv32e40p", "single-cycle"}};
  const SettingSpec isa{
      .key = "isa",
      .unit = Unit::Isa,
      .help = "The instruction set",
      .choices = {std::begin(core::kExtensionNames), std::end(core::kExtensionNames)}};
  const SettingSpec clock{"clock",   Unit::Hertz,    100'000'000,
                          1'000'000, 10'000'000'000, "The clock frequency of every block"};
  const SettingSpec size{"size",  Unit::Bytes, 128 << 20,
                         4 << 10, 1 << 30,     "The size of the RAM at 0x80000000"};
  const SettingSpec quantum{
      "quantum", Unit::Cycles, 100'000,
      1,         100'000'000,  "How many cycles the core may run ahead of the SystemC kernel"};
  const SettingSpec translate_after{"translate_after",
                                    Unit::Count,
                                    40,
                                    0,
                                    1'000'000,
                                    "How often code is interpreted before it is translated"};
  return {{.name = "core", .summary = "RV32IMAC core", .specs = {isa, timing, clock}},
          {.name = "ram", .summary = "Memory without wait states", .specs = {size}},
          {.name = "simulation",
           .summary = "Speed of the simulator; no effect on results",
           .specs = {quantum, translate_after}}};
}

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items, std::string Item::* name) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.*name);
  return names;
}

// Prefers a setting whose help has `key` as the last word of a clause, such as "ways", to one with
// a similar name.
std::string suggest_key(std::string_view key, const std::vector<SettingSpec>& specs) {
  for (const SettingSpec& spec : specs) {
    if (spec.help.ends_with(fmt::format(" {}", key)) ||
        spec.help.find(fmt::format(" {};", key)) != std::string::npos) {
      return fmt::format("did you mean '{}'?", spec.key);
    }
  }
  return suggest(key, names_of(specs, &SettingSpec::key));
}

}  // namespace

PlatformConfig::PlatformConfig() : sections_(fixed_sections()) {
  for (const BlockType& type : block_types()) {
    Section section{type.name, type.summary, &type, type.settings};
    section.specs.insert(
        section.specs.begin(),
        {.key = "enabled", .unit = Unit::Flag, .help = "Whether the platform has this block"});
    sections_.push_back(std::move(section));
  }
  for (Section& section : sections_) section.values = default_settings(section.specs);
}

const Section& PlatformConfig::section(std::string_view section_name) const {
  const auto found = std::ranges::find(sections_, section_name, &Section::name);
  if (found == sections_.end()) {
    throw InputError(fmt::format("unknown block '{}'; {}", printable(section_name),
                                 suggest(section_name, names_of(sections_, &Section::name))));
  }
  return *found;
}

void PlatformConfig::set(std::string_view section_name, std::string_view key, std::string_view text,
                         std::string_view origin) {
  try {
    Section& target = sections_[&section(section_name) - sections_.data()];
    const auto spec = std::ranges::find(target.specs, key, &SettingSpec::key);
    if (spec == target.specs.end()) {
      throw InputError(fmt::format("{} has no key '{}'; {}", target.name, printable(key),
                                   suggest_key(key, target.specs)));
    }
    const ParsedValue parsed = parse_value(*spec, text);
    target.values[spec->key] = parsed.value;
    if (!parsed.remark.empty()) remarks.push_back(fmt::format("{}: {}", origin, parsed.remark));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", origin, error.what()));
  }
}

void PlatformConfig::override_with(const std::vector<std::string>& assignments) {
  std::vector<std::pair<std::string, std::string_view>> configured;
  for (const std::string_view assignment : assignments) {
    const std::string origin = "--set " + printable(assignment);
    const std::size_t equals = assignment.find('=');
    const std::size_t dot = assignment.find('.');
    if (equals == std::string_view::npos || dot > equals) {
      throw InputError(origin + ": expected BLOCK.KEY=VALUE; `pqvp describe` lists the keys");
    }
    const std::string_view block = trim(assignment.substr(0, dot));
    const std::string_view key = trim(assignment.substr(dot + 1, equals - dot - 1));
    std::string_view text = trim(assignment.substr(equals + 1));
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
      text = text.substr(1, text.size() - 2);
    }
    set(block, key, text, origin);
    if (key != "enabled") configured.emplace_back(origin, block);
  }
  // Refuse a setting of an absent block, which the run would otherwise silently ignore.
  for (const auto& [origin, block] : configured) {
    if (!section(block).enabled()) throw InputError(origin + ": " + explain_absence(block));
  }
}

std::string PlatformConfig::explain_absence(std::string_view block) const {
  return fmt::format("platform '{0}' has no {1}; use --platform pqc, or --set {1}.enabled=true",
                     printable(name), block);
}

}  // namespace pqvp
