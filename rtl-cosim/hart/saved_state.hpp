#pragma once

#include <span>
#include <vector>

#include "models/core/hart/hart.hpp"

// A core's state as words, in the order that docs/reference/blocks/core-rtl.md gives.
namespace pqvp::hart {

inline constexpr std::size_t kBasicStateWords = 31 + 8 + 64 + 32 + 1;
inline constexpr std::size_t kFullStateWords = kBasicStateWords + 2 + 4 + 16;

// The fewest words that hold the state of this hart. A core may always list the full state.
inline std::size_t state_words_of(const core::Hart& hart) {
  return hart.csrs().protection().any() ? kFullStateWords : kBasicStateWords;
}

std::vector<u32> save_state(core::Hart& hart, std::size_t size = kFullStateWords);
void load_state(std::span<const u32> words, core::Hart& hart);
// Loads only what decides the hart's rights: mstatus, the privilege level and the PMP.
void load_protection(std::span<const u32> words, core::CsrFile& csrs);

// The bits of mip that would end a wfi, and those that would be taken.
u32 wake_up_enables(std::span<const u32> words);
u32 interrupt_enables(std::span<const u32> words);
// Whether it looks as if an interrupt had just been taken before the instruction at `pc`.
bool may_be_interrupted_at(std::span<const u32> words, u32 pc);
// Advances the counters that count cycles.
void pass_cycles(std::span<u32> words, u64 cycles);

}  // namespace pqvp::hart
