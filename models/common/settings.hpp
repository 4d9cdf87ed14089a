#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

enum class Unit { Count, Bytes, Hertz, Cycles, Flag, Choice, Isa, Address };

// The value of a setting that has none.
inline constexpr u64 kUnset = ~u64{0};

// One key of a platform file. A flag is 0 or 1, a choice is an index into `choices`, and an ISA is
// how it differs from RV32IMAC, with a low bit for each of the `choices` that it adds.
struct SettingSpec {
  std::string key;
  Unit unit = Unit::Count;
  u64 initial = 0;
  u64 min = 0;
  u64 max = 0;
  std::string help;
  std::vector<std::string> choices;
  bool power_of_two = false;
  std::string unset_word;  // How kUnset is written, such as "never", if the setting takes it.
  std::string parameter;   // The RTL's parameter that gets this value, if any.
};

// The values of one block's keys.
using Settings = std::map<std::string, u64, std::less<>>;

inline Settings default_settings(const std::vector<SettingSpec>& specs) {
  Settings settings;
  for (const SettingSpec& spec : specs) settings[spec.key] = spec.initial;
  return settings;
}

}  // namespace pqvp
