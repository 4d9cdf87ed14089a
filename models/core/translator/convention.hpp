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
// The guest register that each host register holds between superblocks: a0 to a7, sp and t1, which
// compilers use most. The others are in the Context.
inline constexpr std::array<u8, 10> kPinnedGuests = {15, 14, 13, 12, 11, 10, 16, 17, 2, 6};

inline x86::Mem context_field(std::size_t offset, u32 size) {
  return x86::ptr(kContextRegister, static_cast<i32>(offset), size);
}
inline x86::Mem guest_home(u32 guest) {
  return context_field(offsetof(Context, hart.x) + 4 * guest, 4);
}

// Where an indirect jump looks for its target, by half-word address.
inline constexpr u32 kJumpCacheEntries = 4096;
struct JumpCacheEntry {
  u32 pc = 1;  // Marks an empty entry, since no target is odd.
  const void* code = nullptr;
};

}  // namespace pqvp::core
