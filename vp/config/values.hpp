#pragma once

#include <string>
#include <string_view>

#include "models/common/settings.hpp"

namespace pqvp {

struct ParsedValue {
  u64 value = 0;
  std::string remark;  // How an ambiguous spelling was read, if it was one.
};

// Reads a value as people write it: 4096, 0x1000, 1e6, "4 KiB", "1.5 GHz", "true", "single-cycle".
// Throws InputError if it makes no sense for this setting or is out of its range.
ParsedValue parse_value(const SettingSpec& spec, std::string_view text);

// Writes a value in a form that parse_value reads back.
std::string format_value(const SettingSpec& spec, u64 value);
std::string format_range(const SettingSpec& spec);
std::string_view unit_name(Unit unit);

}  // namespace pqvp
