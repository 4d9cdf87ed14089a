#include "vp/config/values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <optional>

#include "models/common/errors.hpp"
#include "vp/config/isa_string.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

struct Suffix {
  Unit unit;
  std::string_view spelling;
  u64 factor;
  std::string_view meant = {};  // How we read the suffix, if it is ambiguous.
};

// format_value takes the first suffix that divides a value, so each unit's largest comes first.
constexpr Suffix kSuffixes[] = {
    {Unit::Bytes, "GiB", 1 << 30},
    {Unit::Bytes, "MiB", 1 << 20},
    {Unit::Bytes, "KiB", 1 << 10},
    {Unit::Bytes, "B", 1},
    {Unit::Bytes, "bytes", 1},
    {Unit::Bytes, "GB", 1 << 30, "GiB"},
    {Unit::Bytes, "MB", 1 << 20, "MiB"},
    {Unit::Bytes, "kB", 1 << 10, "KiB"},
    {Unit::Bytes, "G", 1 << 30, "GiB"},
    {Unit::Bytes, "M", 1 << 20, "MiB"},
    {Unit::Bytes, "k", 1 << 10, "KiB"},
    {Unit::Hertz, "GHz", 1'000'000'000},
    {Unit::Hertz, "MHz", 1'000'000},
    {Unit::Hertz, "kHz", 1'000},
    {Unit::Hertz, "Hz", 1},
    {Unit::Cycles, "cycles", 1},
};

[[noreturn]] void refuse(std::string_view text, std::string_view why) {
  constexpr std::size_t kLongestQuote = 60;
  throw InputError(fmt::format("'{}' {}", printable(text.substr(0, kLongestQuote)), why));
}

// Takes the number off the front of `text`. A long double holds any 64-bit integer exactly.
std::optional<long double> take_number(std::string_view& text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  long double number = 0;
  std::from_chars_result result{};
  if (text.starts_with("0x")) {
    u64 integer = 0;
    result = std::from_chars(text.data() + 2, end, integer, 16);
    number = integer;
  } else {
    result = std::from_chars(end - text.size(), end, number);
  }
  if (result.ec == std::errc::result_out_of_range) number = HUGE_VALL;
  if (result.ec == std::errc::invalid_argument || std::isnan(number)) return std::nullopt;
  text = {result.ptr, end};
  return number;
}

ParsedValue parse_quantity(const SettingSpec& spec, std::string_view text) {
  if (text.find(',') != std::string_view::npos) {
    refuse(text,
           "is ambiguous: a comma may mark thousands or decimals; leave it out or use a point");
  }
  std::string plain = lower_case(text);
  std::erase(plain, '_');
  std::string_view rest = plain;
  const std::optional<long double> number = take_number(rest);
  if (!number) refuse(text, "is not a number; the range is " + format_range(spec));
  const std::string digits = plain.substr(0, plain.size() - rest.size());
  rest = trim(rest);

  ParsedValue parsed;
  long double value = *number;
  if (!rest.empty()) {
    const auto* suffix = std::ranges::find_if(kSuffixes, [&](const Suffix& known) {
      return known.unit == spec.unit && lower_case(known.spelling) == rest;
    });
    if (suffix == std::end(kSuffixes)) {
      const u64 example = spec.initial == kUnset ? spec.max : spec.initial;
      refuse(text, "has an unknown unit; write it like " + format_value(spec, example));
    }
    value *= suffix->factor;
    if (!suffix->meant.empty()) {
      parsed.remark = fmt::format("'{}' could count in 1000s or 1024s; it is read as '{} {}'",
                                  printable(text), digits, suffix->meant);
    }
  }
  if (value < spec.min || value > spec.max)
    refuse(text, "is not in the range " + format_range(spec));
  if (std::abs(value - std::round(value)) > 1e-6L) refuse(text, "is not a whole number");
  parsed.value = static_cast<u64>(std::round(value));
  if (spec.power_of_two && !std::has_single_bit(parsed.value)) {
    refuse(text, "is not a power of two; the range is " + format_range(spec));
  }
  return parsed;
}

}  // namespace

ParsedValue parse_value(const SettingSpec& spec, std::string_view text) {
  text = trim(text);
  const std::string word = lower_case(text);
  if (!word.empty() && word == spec.unset_word) return {kUnset};
  if (spec.unit == Unit::Flag) {
    if (word == "true" || word == "yes" || word == "on" || word == "1") return {1};
    if (word == "false" || word == "no" || word == "off" || word == "0") return {0};
    refuse(text, "is neither true nor false");
  }
  if (spec.unit == Unit::Isa) return {parse_isa(text).as_setting()};
  if (spec.unit != Unit::Choice) return parse_quantity(spec, text);
  const auto choice = std::ranges::find(spec.choices, word);
  if (choice == spec.choices.end()) refuse(text, "is not known; " + suggest(text, spec.choices));
  return {static_cast<u64>(choice - spec.choices.begin())};
}

std::string format_value(const SettingSpec& spec, u64 value) {
  if (value == kUnset) return spec.unset_word.empty() ? "none" : spec.unset_word;
  if (spec.unit == Unit::Address) return fmt::format("{:#010x}", value);
  if (spec.unit == Unit::Flag) return value != 0 ? "true" : "false";
  if (spec.unit == Unit::Choice) return spec.choices.at(value);
  if (spec.unit == Unit::Isa) return format_isa(Isa::from_setting(value));
  for (const Suffix& suffix : kSuffixes) {
    if (suffix.unit == spec.unit && spec.unit != Unit::Cycles && value % suffix.factor == 0) {
      return fmt::format("{} {}", value / suffix.factor, suffix.spelling);
    }
  }
  return std::to_string(value);
}

std::string format_range(const SettingSpec& spec) {
  if (spec.unit == Unit::Flag) return "true or false";
  if (spec.unit == Unit::Choice) return fmt::format("{}", fmt::join(spec.choices, " or "));
  if (spec.unit == Unit::Isa) {
    return fmt::format("rv32i with any of m a c _{}", fmt::join(spec.choices, " _"));
  }
  return fmt::format("{} to {}{}{}", format_value(spec, spec.min), format_value(spec, spec.max),
                     spec.power_of_two ? ", a power of two" : "",
                     spec.unset_word.empty() ? "" : ", or " + spec.unset_word);
}

std::string_view unit_name(Unit unit) {
  constexpr std::string_view kNames[] = {"count", "bytes", "hertz", "cycles",
                                         "flag",  "name",  "ISA",   "address"};
  return kNames[static_cast<std::size_t>(unit)];
}

}  // namespace pqvp
