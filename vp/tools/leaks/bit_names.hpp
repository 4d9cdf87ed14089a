#pragma once

#include <array>

#include "models/common/leaks/value.hpp"
#include "models/core/hart/hart_state.hpp"

namespace pqvp::leaks {

// Sees uninitialised bits cancel, as those of x do in `x ^ ((x ^ y) & mask)`. Each such bit of a
// register has a pseudo-random name, which copies keep, and an XOR has the XOR of the names. A bit
// whose name comes to zero is therefore initialised. Memory keeps the names of only a few
// recent words, which is enough for spilled registers.
class BitNames {
 public:
  struct Operand {
    u8 reg = 0;
    Value value;
  };

  // Call it whenever the instruction in that row would give `rd` the uninitialised bits `bits`,
  // with its immediate as `b` if it has one. Returns those that do not cancel.
  [[gnu::noinline]] u32 follow(std::size_t row, u8 rd, Operand a, Operand b, u32 bits);
  // For each store of uninitialised bits from the register `source`.
  [[gnu::noinline]] void store(u32 address, u8 source, u32 bits);

 private:
  using Names = std::array<u64, 32>;

  // Most uninitialised words are only copied, so their names are made from a seed when needed.
  struct Word {
    void take(const Word& other) {
      seed = other.seed;
      if (seed == 0) names = other.names;
    }

    u64 seed = 0;
    Names names{};  // Valid if there is no seed.
  };
  struct Stored {
    u32 address = 0;
    u32 bits = 0;
    Word word;
  };

  Stored& slot_for(u32 address) { return stored_[address / 4 % stored_.size()]; }
  // Zero for the initialised bits.
  Names names_of(Operand operand) const;

  std::array<Word, core::kDiscardRegister + 1> registers_{};
  std::array<Stored, 256> stored_{};
  u64 seeds_ = 0;
};

}  // namespace pqvp::leaks
