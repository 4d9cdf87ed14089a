#pragma once

#include "models/common/settings.hpp"

// No netlist shows what it costs to compute on an SRAM's bit lines, so these settings say. Only the
// technology file reads them.
namespace pqvp {

inline SettingSpec bit_line_area_spec(u64 published_percent) {
  return {.key = "bit_line_area_percent",
          .initial = published_percent,
          .max = 1000,
          .help = "What computing on the bit lines adds to the SRAM's area; our assumption"};
}

// By default it is that of reading both operands.
inline SettingSpec bit_line_energy_spec() {
  return {.key = "bit_line_energy_percent",
          .initial = 200,
          .max = 10'000,
          .help = "The energy of computing on a line, against reading it; our assumption"};
}

}  // namespace pqvp
