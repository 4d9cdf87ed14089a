#include "vp/config/rtl_options.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "models/core/hart/csr_file.hpp"
#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr u32 kCsrCount = 4096;

u32 csr_number(const std::string& name) {
  for (u32 number = 0; number < kCsrCount; ++number) {
    if (core::csr_name(number) == lower_case(name)) return number;
  }
  if (name.starts_with("0x"))
    return static_cast<u32>(parse_value({.max = kCsrCount - 1}, name).value);
  throw InputError(
      fmt::format("'{}' is not a CSR; give its name, or its number with 0x", printable(name)));
}

CoreQuirks quirks_of(const Section& core) {
  CoreQuirks quirks{.has_csrs = core.values.at("csrs") != 0,
                    .boot_offset = static_cast<u32>(core.values.at("boot_offset")),
                    .mtvec_alignment = static_cast<u32>(core.values.at("mtvec_alignment")),
                    .mtvec_mode = static_cast<CoreQuirks::MtvecMode>(core.values.at("mtvec_mode"))};
  core.blame("boot_offset", [&] {
    if (quirks.boot_offset % 4 != 0) throw InputError("it must be a multiple of 4");
  });
  for (const auto& entry : core.table("csrs_from_rtl")) {
    core.blame("csrs_from_rtl." + entry.first, [&] {
      const SettingSpec mask{.unit = Unit::Address, .max = ~0U, .unset_word = "all"};
      quirks.csr_bits_from_rtl[csr_number(entry.first)] =
          static_cast<u32>(parse_value(mask, entry.second).value);
    });
  }
  // In the order of their bits.
  const SettingSpec dialects{.unit = Unit::Choice,
                             .choices = {"aligned-addresses", "loose-read-mask", "no-trap-pc"}};
  for (const std::string& word : core.words("rvfi_dialect")) {
    core.blame("rvfi_dialect", [&] {
      quirks.rvfi_dialects |= static_cast<u8>(1U << parse_value(dialects, word).value);
    });
  }
  return quirks;
}

// The table `parameters`, with the settings that name a parameter.
std::map<std::string, std::string> parameter_values(const Section& section, RtlOrigin origin) {
  std::map<std::string, std::string> values = section.table("parameters");
  if (origin == RtlOrigin::Replacement) return values;
  for (const SettingSpec& spec : section.specs) {
    if (spec.parameter.empty()) continue;
    const std::string value = std::to_string(section.values.at(spec.key));
    const auto stated = values.find(spec.parameter);
    if (stated != values.end()) {
      if (origin == RtlOrigin::BundledSources) continue;
      section.blame("parameters." + spec.parameter, [&] {
        if (origin == RtlOrigin::Bundled && stated->second == value) return;
        throw InputError(fmt::format("it follows {}.{}; set that instead", section.name, spec.key));
      });
      values.erase(stated);
    }
    // The bundled plug-ins have the defaults, without having been given them.
    if (origin == RtlOrigin::UsersBlock || section.values.at(spec.key) != spec.initial)
      values[spec.parameter] = value;
  }
  return values;
}

std::vector<std::string> parameters_of(const Section& section, RtlOrigin origin) {
  const std::map<std::string, std::string> values = parameter_values(section, origin);
  std::vector<std::string> parameters;
  parameters.reserve(values.size());
  for (const auto& [name, value] : values) {
    const bool is_flag = value == "true" || value == "false";
    parameters.push_back(name + "=" + (is_flag ? (value == "true" ? "1" : "0") : value));
  }
  return parameters;
}

}  // namespace

CosimOptions rtl_options_of(const Section& section, RtlOrigin origin) {
  CosimOptions options{.compares_cycles = section.values.at("ignore_cycles") == 0,
                       .instance = section.name,
                       .watchdog_cycles = section.values.at("watchdog"),
                       .is_users_rtl = origin != RtlOrigin::Bundled,
                       .parameters = parameters_of(section, origin),
                       .ports = section.table("ports"),
                       .prefix = section.word("prefix"),
                       .dma_prefix = section.word("dma_prefix").value_or(""),
                       .state_names = section.words("state")};
  if (section.name == "core") options.core = quirks_of(section);
  return options;
}

}  // namespace pqvp
