#pragma once

#include "models/common/types.hpp"

// The signals of a 32-bit OBI link in one cycle. As on the CV32E40P, there is no rready. No rule
// concerns err, so the transactor alone reads it.
namespace pqvp::obi {

inline constexpr u32 kWordBytes = 4;

struct ManagerPins {
  bool req = false;
  u32 addr = 0;
  bool we = false;
  u8 be = 0;
  u32 wdata = 0;
};

struct SubordinatePins {
  bool gnt = false;
  bool rvalid = false;
  u32 rdata = 0;
};

}  // namespace pqvp::obi
