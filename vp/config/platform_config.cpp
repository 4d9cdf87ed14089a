#include "vp/config/platform_config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kMaxAddedInstances = 64;
constexpr std::size_t kLongestName = 32;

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

// Calls `action`, and puts `origin` before the message of any InputError.
template <class Action>
void from_origin(std::string_view origin, const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", origin, error.what()));
  }
}

// A name also serves in options, in C macros and in file names.
void require_usable_name(std::string_view name, const std::vector<Section>& sections) {
  const std::string lower = lower_case(name);
  if (lower.empty() || lower.size() > kLongestName || lower[0] < 'a' ||
      lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    throw InputError(
        fmt::format("'{}' cannot be a name; use a letter, then up to {} letters, digits or _",
                    printable(name.substr(0, 2 * kLongestName)), kLongestName - 1));
  }
  if (lower == "all" || lower == "none" || lower == "base" || lower == "description" ||
      lower == "format") {
    throw InputError(fmt::format("the name '{}' is reserved; choose another", name));
  }
  for (const Section& section : sections) {
    if (lower_case(section.name) != lower) continue;
    throw InputError(fmt::format("'{}' differs from '{}' only in case; choose another name", name,
                                 section.name));
  }
}

Section instance_of(const InstanceType& type, std::string_view name) {
  Section section{std::string(name), &type, type.block, type.specs_for(name)};
  section.values = default_settings(section.specs);
  return section;
}

struct Assignment {
  std::string origin;
  std::string_view instance;
  std::string_view key;
  std::string_view text;
};

Assignment split_assignment(std::string_view assignment) {
  const std::string origin = "--set " + printable(assignment);
  const std::size_t equals = assignment.find('=');
  const std::size_t dot = assignment.find('.');
  if (equals == std::string_view::npos || dot > equals) {
    throw InputError(origin + ": expected BLOCK.KEY=VALUE; `pqvp describe` lists the keys");
  }
  std::string_view text = trim(assignment.substr(equals + 1));
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  return {origin, trim(assignment.substr(0, dot)),
          trim(assignment.substr(dot + 1, equals - dot - 1)), text};
}

}  // namespace

PlatformConfig::PlatformConfig() {
  for (const InstanceType& type : instance_types()) {
    sections_.push_back(instance_of(type, type.first_name()));
  }
}

const Section& PlatformConfig::section(std::string_view section_name) const {
  const auto found = std::ranges::find(sections_, section_name, &Section::name);
  if (found == sections_.end()) {
    throw InputError(fmt::format(
        "unknown block '{}'; {} (a new instance needs a type, such as type = \"memory\")",
        printable(section_name), suggest(section_name, names_of(sections_, &Section::name))));
  }
  return *found;
}

std::vector<const Section*> PlatformConfig::instances_of(std::string_view type) const {
  std::vector<const Section*> instances;
  for (const Section& section : sections_) {
    if (section.type->name == type && section.enabled()) instances.push_back(&section);
  }
  return instances;
}

void PlatformConfig::declare(std::string_view section_name, std::string_view type_name,
                             std::string_view origin) {
  from_origin(origin, [&] {
    const InstanceType& type = instance_type_named(lower_case(trim(type_name)));
    const auto found = std::ranges::find(sections_, section_name, &Section::name);
    if (found == sections_.end()) return add(section_name, type);
    if (found->type == &type) return;
    throw InputError(fmt::format("{} has the type {}, which cannot change; give the {} a new name",
                                 found->name, found->type->name, type.name));
  });
  if (!section(section_name).origins.contains("enabled")) include(section_name, origin);
}

void PlatformConfig::add(std::string_view section_name, const InstanceType& type) {
  require_usable_name(section_name, sections_);
  if (type.kind == InstanceType::Kind::Fixed) {
    throw InputError(fmt::format("{} cannot be a second {}: {}; use the table [{}]", section_name,
                                 type.name, type.why_only_one, type.name));
  }
  if (sections_.size() == instance_types().size() + kMaxAddedInstances) {
    throw InputError(fmt::format("{} is one too many: a platform can add at most {} instances",
                                 section_name, kMaxAddedInstances));
  }
  sections_.push_back(instance_of(type, section_name));
}

void PlatformConfig::include(std::string_view section_name, std::string_view origin) {
  // A table with the name of its type needs no `type`, even where the first instance has another.
  if (section_name == kMemoryType &&
      std::ranges::find(sections_, section_name, &Section::name) == sections_.end()) {
    return declare(section_name, kMemoryType, origin);
  }
  from_origin(origin, [&] { section(section_name); });
  if (section(section_name).values.contains("enabled"))
    set(section_name, "enabled", "true", origin);
}

void PlatformConfig::set(std::string_view section_name, std::string_view key, std::string_view text,
                         std::string_view origin) {
  from_origin(origin, [&] {
    Section& target = sections_[&section(section_name) - sections_.data()];
    const auto spec = std::ranges::find(target.specs, key, &SettingSpec::key);
    if (spec == target.specs.end()) {
      throw InputError(fmt::format("{} has no key '{}'; {}", target.name, printable(key),
                                   suggest_key(key, target.specs)));
    }
    const ParsedValue parsed = parse_value(*spec, text);
    target.values[spec->key] = parsed.value;
    target.origins[spec->key] = {++settings_made_, std::string(origin)};
    if (!parsed.remark.empty()) remarks.push_back(fmt::format("{}: {}", origin, parsed.remark));
  });
}

void PlatformConfig::override_with(const std::vector<std::string>& assignments) {
  std::vector<Assignment> parts;
  std::ranges::transform(assignments, std::back_inserter(parts), split_assignment);
  for (const auto& [origin, instance, key, text] : parts) {
    if (key == "type") declare(instance, text, origin);
  }
  for (const auto& [origin, instance, key, text] : parts) {
    if (key != "type") set(instance, key, text, origin);
  }
  // Refuse a setting of an absent block, which the run would otherwise silently ignore.
  for (const auto& [origin, instance, key, text] : parts) {
    if (key == "enabled" || key == "type" || section(instance).enabled()) continue;
    throw InputError(origin + ": " + explain_absence(instance));
  }
}

std::string PlatformConfig::explain_absence(std::string_view block) const {
  const bool is_on_pqc = find_block_type(block) != nullptr && name != "pqc";
  return fmt::format("platform '{0}' has no {1}; use {2}--set {1}.enabled=true", printable(name),
                     block, is_on_pqc ? "--platform pqc, or " : "");
}

}  // namespace pqvp
