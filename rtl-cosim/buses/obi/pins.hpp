#pragma once

#include "models/common/types.hpp"

// The signals of an OBI link in one cycle. No rule concerns err, so the transactor alone reads it.
namespace pqvp::obi {

inline constexpr u32 kWordBytes = 4;

struct ManagerPins {
  bool req = false;
  u32 addr = 0;
  bool we = false;
  u64 be = 0;
  u32 wdata = 0;  // On a wider link, a hash of it.
  bool rready = true;
};

struct SubordinatePins {
  bool gnt = false;
  bool rvalid = false;
  u32 rdata = 0;
};

}  // namespace pqvp::obi
