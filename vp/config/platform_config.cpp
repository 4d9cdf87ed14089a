#include "vp/config/platform_config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "models/common/errors.hpp"
#include "vp/cli/installation.hpp"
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
std::string suggest_key(std::string_view key, const Section& section) {
  const std::vector<SettingSpec>& specs = section.specs;
  for (const SettingSpec& spec : specs) {
    if (spec.help.ends_with(fmt::format(" {}", key)) ||
        spec.help.find(fmt::format(" {};", key)) != std::string::npos) {
      return fmt::format("did you mean '{}'?", spec.key);
    }
  }
  std::vector<std::string> keys = names_of(specs, &SettingSpec::key);
  std::ranges::move(names_of(section.type->texts, &TextSpec::key), std::back_inserter(keys));
  return suggest(key, keys, "`pqvp describe` lists the keys");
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

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

Assignment split_assignment(std::string_view assignment) {
  const std::string origin = "--set " + printable(assignment);
  const std::size_t equals = assignment.find('=');
  const std::size_t dot = assignment.find('.');
  if (equals == std::string_view::npos || dot > equals) {
    throw InputError(origin + ": expected BLOCK.KEY=VALUE; `pqvp describe` lists the keys");
  }
  const std::string_view text = unquoted(trim(assignment.substr(equals + 1)));
  return {origin, trim(assignment.substr(0, dot)),
          trim(assignment.substr(dot + 1, equals - dot - 1)), text};
}

const TextSpec* text_spec_of(const Section& section, std::string_view key) {
  const std::vector<TextSpec>& specs = section.type->texts;
  const auto spec = std::ranges::find(specs, key.substr(0, key.find('.')), &TextSpec::key);
  const bool is_entry = key.find('.') != std::string_view::npos;
  return spec == specs.end() || (is_entry && spec->kind != TextSpec::Kind::Table) ? nullptr
                                                                                  : &*spec;
}

// On the command line, a list is a,b or ["a", "b"].
std::vector<std::string> words_in(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<std::string> words;
  for (const std::string& word : split(text, ",")) words.emplace_back(unquoted(trim(word)));
  return words;
}

std::string bundled_or_own(const Bundle& bundle, const std::string& word,
                           const std::filesystem::path& folder) {
  std::error_code missing;
  const bool is_bundled = word.find_first_of("/.") == std::string::npos &&
                          !exists(folder / word, missing) && exists(bundle.path_of(word), missing);
  return is_bundled ? bundle.path_of(word) : absolute(folder / word);
}

}  // namespace

const std::vector<std::string>& Section::words(std::string_view key) const {
  static const std::vector<std::string> kNone;
  const auto found = texts.find(key);
  return found == texts.end() ? kNone : found->second;
}

std::optional<std::string> Section::word(std::string_view key) const {
  return words(key).empty() ? std::nullopt : std::optional(words(key).front());
}

std::map<std::string, std::string> Section::table(std::string_view key) const {
  const std::string start = std::string(key) + ".";
  std::map<std::string, std::string> entries;
  for (const auto& [whole_key, value] : texts) {
    if (whole_key.starts_with(start)) entries[whole_key.substr(start.size())] = value.front();
  }
  return entries;
}

void Section::blame(std::string_view key, const std::function<void()>& check) const {
  const auto origin = origins.find(key);
  from_origin(origin == origins.end() ? name : origin->second.place, check);
}

void Section::refuse_key(std::string_view key, std::string_view origin) const {
  throw InputError(fmt::format("{}: {} has no key '{}'; {}", origin, name, printable(key),
                               suggest_key(key, *this)));
}

std::string rtl_path(const std::string& word, const std::filesystem::path& folder) {
  return bundled_or_own(Bundle::rtl(".f"), word, folder);
}

PlatformConfig::PlatformConfig() {
  for (const InstanceType& type : instance_types()) {
    if (type.kind == InstanceType::Kind::UsersBlock) continue;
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
  if (++added_ > kMaxAddedInstances) {
    throw InputError(fmt::format("{} is one too many: a platform can add at most {} instances",
                                 section_name, kMaxAddedInstances));
  }
  sections_.push_back(instance_of(type, section_name));
}

void PlatformConfig::include(std::string_view section_name, std::string_view origin) {
  // A table with the name of its type needs no `type`, even where the first instance has another.
  if (std::ranges::count(instance_types(), section_name, &InstanceType::name) != 0 &&
      std::ranges::count(sections_, section_name, &Section::name) == 0) {
    return declare(section_name, section_name, origin);
  }
  from_origin(origin, [&] { section(section_name); });
  if (section(section_name).values.contains("enabled"))
    set(section_name, "enabled", "true", origin);
}

void PlatformConfig::set(std::string_view section_name, std::string_view key, std::string_view text,
                         std::string_view origin) {
  from_origin(origin, [&] { section(section_name); });
  Section& target = change(section_name);
  if (text_spec_of(target, key) != nullptr) {
    const bool is_list = takes_list(section_name, key);
    return set_words(section_name, key, is_list ? words_in(text) : std::vector{std::string(text)},
                     "", origin);
  }
  const auto spec = std::ranges::find(target.specs, key, &SettingSpec::key);
  if (spec == target.specs.end() && target.type->kind == InstanceType::Kind::UsersBlock &&
      target.block == nullptr) {
    target.model_settings[std::string(key)] = text;
    target.origins[std::string(key)] = {++settings_made_, std::string(origin)};
    return;
  }
  if (spec == target.specs.end()) target.refuse_key(key, origin);
  from_origin(origin, [&] {
    const ParsedValue parsed = parse_value(*spec, text);
    target.values[spec->key] = parsed.value;
    target.origins[spec->key] = {++settings_made_, std::string(origin)};
    if (!parsed.remark.empty()) remarks.push_back(fmt::format("{}: {}", origin, parsed.remark));
  });
}

bool PlatformConfig::takes_list(std::string_view section_name, std::string_view key) const {
  const TextSpec* const spec = text_spec_of(section(section_name), key);
  return spec != nullptr &&
         (spec->kind == TextSpec::Kind::Words || spec->kind == TextSpec::Kind::Files);
}

void PlatformConfig::set_words(std::string_view section_name, std::string_view key,
                               std::vector<std::string> words, const std::filesystem::path& folder,
                               std::string_view origin) {
  using Kind = TextSpec::Kind;
  Section& target = change(section_name);
  const TextSpec* const spec = text_spec_of(target, key);
  from_origin(origin, [&] {
    if (spec != nullptr && spec->kind == Kind::Table && key == spec->key) {
      throw InputError(fmt::format("expected a table, such as {0}.NAME = \"VALUE\"", key));
    }
    const auto is_unusable = [](const std::string& word) {
      return word.find_first_of(std::string_view("\0\n", 2)) != word.npos;
    };
    if (takes_list(section_name, key) && std::ranges::count(words, "") != 0) {
      throw InputError("the list has an empty word");
    }
    if (spec != nullptr && spec->kind == Kind::File && words.front().empty()) {
      throw InputError("it names no file");
    }
    if (spec != nullptr && std::ranges::any_of(words, is_unusable)) {
      throw InputError("it cannot hold a line break or a null character");
    }
  });
  if (spec == nullptr) return set(section_name, key, words.front(), origin);
  for (std::string& word : words) {
    if (spec->kind == Kind::File) word = bundled_or_own(Bundle::technologies(), word, folder);
    if (spec->kind == Kind::Files)
      word = key == "rtl" ? rtl_path(word, folder) : absolute(folder / word).string();
  }
  target.texts[std::string(key)] = std::move(words);
  target.origins[std::string(key)] = {++settings_made_, std::string(origin)};
}

void PlatformConfig::define(std::string_view section_name, std::shared_ptr<const BlockType> type) {
  Section& target = change(section_name);
  for (const SettingSpec& spec : type->settings) {
    if (target.values.contains(spec.key) || text_spec_of(target, spec.key) != nullptr ||
        spec.key == "type") {
      throw InputError(
          fmt::format("{}: its model has a setting '{}', but that key is taken; rename it",
                      target.name, printable(spec.key)));
    }
    target.specs.push_back(spec);
    target.values[spec.key] = spec.initial;
  }
  target.block = type.get();
  target.users_block = std::move(type);
  for (const auto& [key, text] : std::exchange(target.model_settings, {})) {
    set(section_name, key, text, std::string(target.origins.at(key).place));
  }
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
    if (key == "enabled" || key == "type" || (key == "implementation" && text == "model") ||
        section(instance).enabled())
      continue;
    throw InputError(origin + ": " + explain_absence(instance));
  }
}

std::string PlatformConfig::explain_absence(std::string_view block) const {
  const bool is_on_pqc = find_block_type(block) != nullptr && name != "pqc";
  return fmt::format("platform '{0}' has no {1}; use {2}--set {1}.enabled=true", printable(name),
                     block, is_on_pqc ? "--platform pqc, or " : "");
}

}  // namespace pqvp
