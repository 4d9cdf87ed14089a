#pragma once

#include "models/common/types.hpp"

namespace pqvp::core {

enum Csr : u16 {
  kMstatus = 0x300,
  kMisa = 0x301,
  kMie = 0x304,
  kMtvec = 0x305,
  kMcounteren = 0x306,
  kMenvcfg = 0x30a,
  kMstatush = 0x310,
  kMenvcfgh = 0x31a,
  kMcountinhibit = 0x320,
  kMscratch = 0x340,
  kMepc = 0x341,
  kMcause = 0x342,
  kMtval = 0x343,
  kMip = 0x344,
  kMcycle = 0xb00,
  kCycle = 0xc00,
  kMvendorid = 0xf11,
  kMarchid = 0xf12,
  kMimpid = 0xf13,
  kMhartid = 0xf14,
  kMconfigptr = 0xf15,
};

inline constexpr u32 kMstatusMie = 1U << 3;
inline constexpr u32 kMstatusMpp = 3U << 11;
inline constexpr u32 kInterruptBits = 0x888;  // Of mie and mip.

// Each CSR above, and the first of each numbered kind.
inline constexpr u32 kNamedCsrs[] = {
    kMstatus,       kMisa,     kMie,       kMtvec,         kMcounteren,
    kMenvcfg,       kMstatush, kMenvcfgh,  kMcountinhibit, kMcountinhibit + 3,
    kMscratch,      kMepc,     kMcause,    kMtval,         kMip,
    0x3a0,          0x3b0,     kMcycle,    kMcycle + 2,    kMcycle + 3,
    kMcycle + 0x80, kCycle,    kCycle + 1, kCycle + 2,     kMvendorid,
    kMarchid,       kMimpid,   kMhartid,   kMconfigptr};

}  // namespace pqvp::core
