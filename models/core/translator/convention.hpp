#pragma once

#include <asmjit/x86.h>

#include <cstddef>

#include "models/core/hart/context.hpp"

// The register convention of translated code. eax and ecx are scratch.
namespace pqvp::core {

namespace x86 = asmjit::x86;

inline constexpr x86::Gpq kContextRegister = x86::rbp;
inline constexpr x86::Gpq kBudgetRegister = x86::r14;
inline constexpr x86::Gpq kOriginRegister = x86::r15;
inline constexpr std::array<x86::Xmm, 2> kEventRegisters = {x86::xmm14, x86::xmm15};

inline constexpr std::array<x86::Gpd, 10> kHostRegisters = {
    x86::ebx, x86::edx,  x86::esi,  x86::edi,  x86::r8d,
    x86::r9d, x86::r10d, x86::r11d, x86::r12d, x86::r13d};
// The guest register that each host register holds. The others are in the Context.
using Assignment = std::array<u8, kHostRegisters.size()>;
// The one for entering and leaving translated code, and for indirect jumps: a0 to a7, sp and t1,
// which compilers use most.
inline constexpr Assignment kPinnedGuests = {15, 14, 13, 12, 11, 10, 16, 17, 2, 6};

inline const asmjit::CpuFeatures::X86& host_features() {
  return asmjit::CpuInfo::host().features().x86();
}

inline x86::Mem context_field(std::size_t offset, u32 size) {
  return x86::ptr(kContextRegister, static_cast<i32>(offset), size);
}
inline x86::Mem guest_home(u32 guest) {
  return context_field(offsetof(Context, hart.x) + 4 * guest, 4);
}

// Where an indirect jump looks for its target, by half-word address.
inline constexpr u32 kJumpCacheEntries = 1 << 18;
struct JumpCacheEntry {
  u64 key = 0;
  const void* code = nullptr;
};

}  // namespace pqvp::core
