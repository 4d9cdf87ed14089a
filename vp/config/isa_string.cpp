#include "vp/config/isa_string.hpp"

#include <fmt/format.h>

#include <vector>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

using core::Extensions;

constexpr std::string_view kDigits = "0123456789";
constexpr Extensions kOnlyI = core::kNoM | core::kNoA | core::kNoC;
constexpr u32 kLeastVlen = 32;
constexpr u32 kGreatestVlen = 65536;

// The omissions that a name undoes. An umbrella comes before its parts.
constexpr std::pair<std::string_view, Extensions> kBaseParts[] = {
    {"m", core::kNoM},       {"a", core::kNoA},
    {"c", core::kNoC},       {"zmmul", core::kNoMultiply},
    {"zaamo", core::kNoAmo}, {"zalrsc", core::kNoLrsc},
    {"zca", core::kNoC},
};

// These are always there, or only give hints, or promise what is true of this core anyway.
constexpr std::string_view kAlwaysThere[] = {
    "i", "zicsr", "zifencei", "zicntr", "zihpm", "zihintpause", "zihintntl", "zicclsm", "zkt"};

// Why the names that start like this are refused.
constexpr std::pair<std::string_view, std::string_view> kRefusals[] = {
    {"g", "stands for imafd, and the core has no FPU; write rv32imac"},
    {"f", "needs an FPU, which the core lacks; leave it out"},
    {"d", "needs an FPU, which the core lacks; leave it out"},
    {"q", "needs an FPU, which the core lacks; leave it out"},
    {"zf", "needs an FPU, which the core lacks; leave it out"},
    {"v", "is more than the vector unit has; write _zve32x"},
    {"zve", "is more than the vector unit has; write _zve32x"},
    {"u", "is a privilege mode; leave it out, and set core.user_mode"},
    {"x", "is a custom extension; leave it out, since blocks bring their own instructions"},
    {"zbkc", "is there only as a part of zbc; add _zbc"},
};

[[noreturn]] void refuse_isa(std::string_view text, std::string_view why) {
  constexpr std::size_t kLongestQuote = 60;
  throw InputError(fmt::format("'{}' {}", printable(text.substr(0, kLongestQuote)), why));
}

bool take_digits(std::string_view& text) {
  const std::size_t count = std::min(text.find_first_not_of(kDigits), text.size());
  text.remove_prefix(count);
  return count != 0;
}

// Takes a version, such as 2 or 2p1, off the front. A p without a number after it is an extension.
void take_version(std::string_view& text) {
  if (!take_digits(text) || !text.starts_with('p')) return;
  if (std::string_view minor = text.substr(1); take_digits(minor)) text = minor;
}

// A long name may have digits inside it, as zvl128b does, but ends in a letter.
std::string_view without_version(std::string_view word) {
  const std::string_view name = word.substr(0, word.find_last_not_of(kDigits) + 1);
  if (name.size() == word.size() || !name.ends_with('p')) return name;
  const std::string_view major = name.substr(0, name.size() - 1);
  const std::size_t length = major.find_last_not_of(kDigits) + 1;
  return length < major.size() ? major.substr(0, length) : name;
}

// Splits what follows "rv32". A name that starts with z, s or x runs up to the next underscore.
std::vector<std::string_view> extension_names(std::string_view rest) {
  std::vector<std::string_view> names;
  while (!rest.empty()) {
    const bool is_long = rest.front() == 'z' || rest.front() == 's' || rest.front() == 'x';
    const std::string_view word = rest.substr(0, is_long ? rest.find('_') : 1);
    rest.remove_prefix(word.size());
    if (word == "_") continue;
    names.push_back(is_long ? without_version(word) : word);
    take_version(rest);
  }
  return names;
}

Extensions undone_by(std::string_view name) {
  for (const auto& [known, omissions] : kBaseParts) {
    if (known == name) return omissions;
  }
  return 0;
}

Extensions added_by(std::string_view name) {
  if (name == "b") return core::kZba | core::kZbb | core::kZbs;
  const auto* found = std::ranges::find(core::kExtensionNames, name);
  return found == std::end(core::kExtensionNames) ? 0 : 1U << (found - core::kExtensionNames);
}

u32 vlen_asked_by(std::string_view name) {
  if (name == "zve32x") return kLeastVlen;
  for (u32 vlen = kLeastVlen; vlen <= kGreatestVlen; vlen *= 2) {
    if (name == fmt::format("zvl{}b", vlen)) return vlen;
  }
  return 0;
}

[[noreturn]] void refuse_name(std::string_view name) {
  for (const auto& [start, why] : kRefusals) {
    if (name.starts_with(start)) refuse_isa(name, why);
  }
  std::vector<std::string> known{"m", "a", "c", "b"};
  known.insert(known.end(), std::begin(core::kExtensionNames), std::end(core::kExtensionNames));
  if (name.size() > 1) known.insert(known.end(), {"zmmul", "zicsr", "zifencei", "zve32x"});
  refuse_isa(name,
             "is not an extension of this core; " +
                 (name.size() > 1 ? suggest(name, known) : "its letters are i, m, a, c and b"));
}

void require_base(std::string_view text, std::string_view lower) {
  if (lower.starts_with("rv64") || lower.starts_with("rv128")) {
    refuse_isa(text, "is not for this core, which has 32 bits; start with rv32i, as in rv32imac");
  }
  if (lower.starts_with("rv32e")) {
    refuse_isa(text, "is not for this core, which has 32 registers; rv32i runs code for rv32e too");
  }
  if (!lower.starts_with("rv32i") && !lower.starts_with("rv32g")) {
    refuse_isa(text, "must start with rv32i, as in rv32imc or rv32imac_zbb_zbc");
  }
}

}  // namespace

Isa parse_isa(std::string_view text) {
  const std::string lower = lower_case(text);
  require_base(text, lower);
  const std::vector<std::string_view> names = extension_names(std::string_view(lower).substr(4));
  const bool has_zbc = std::ranges::find(names, "zbc") != names.end();
  Isa isa{kOnlyI};
  for (const std::string_view name : names) {
    const bool is_implied = std::ranges::find(kAlwaysThere, name) != std::end(kAlwaysThere) ||
                            (name == "zbkc" && has_zbc);
    const Extensions undone = undone_by(name);
    const Extensions added = added_by(name);
    const u32 vlen = vlen_asked_by(name);
    if (!is_implied && undone == 0 && added == 0 && vlen == 0) refuse_name(name);
    isa.extensions = (isa.extensions & ~undone) | added;
    isa.vector_bits = std::max(isa.vector_bits, vlen);
  }
  return isa;
}

std::string format_isa(const Isa& isa) {
  std::string text = "rv32i";
  Extensions named = 0;
  for (const auto& [name, omissions] : kBaseParts) {
    if (((isa.extensions | named) & omissions) != 0) continue;
    text += fmt::format("{}{}", name.size() > 1 ? "_" : "", name);
    named |= omissions;
  }
  for (const std::string_view name : core::kExtensionNames) {
    if ((isa.extensions & added_by(name)) != 0) text += fmt::format("_{}", name);
  }
  if (isa.vector_bits != 0) text += "_zve32x";
  if (isa.vector_bits > kLeastVlen) text += fmt::format("_zvl{}b", isa.vector_bits);
  return text;
}

Extensions omissions_of(std::string_view text) {
  Extensions omissions = kOnlyI;
  if (!text.starts_with("rv32")) return omissions;
  for (const std::string_view name : extension_names(text.substr(4))) {
    omissions &= static_cast<Extensions>(~undone_by(name));
  }
  return omissions;
}

}  // namespace pqvp
