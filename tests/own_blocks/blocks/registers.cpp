// The model of registers.rdl.
#include "models/plugin/plugin.hpp"

using namespace pqvp;

namespace {

class Registers final : public Peripheral {
 public:
  using Peripheral::Peripheral;

 private:
  static bool exists(u32 offset) { return offset <= 0x14 && offset != 0x10; }

  std::optional<u32> read(u32 offset) const override {
    return exists(offset) ? std::optional(words_[offset / 4]) : std::nullopt;
  }
  void was_read(u32 offset) override {
    if (offset == 4) words_[1] = 0;
  }
  bool write(u32 offset, u32 value, u32 mask) override {
    constexpr u32 kWritable[] = {~0U, 0xffff, ~0U, 0, 0, 0xfffff0};
    if (!exists(offset)) return false;
    u32& word = words_[offset / 4];
    word ^= (offset == 8 ? value : word ^ value) & mask & kWritable[offset / 4];
    return true;
  }

  std::array<u32, 6> words_ = {0x12345678, 0, 0, 0xc0ffee};
};

}  // namespace

BlockType pqvp_block_type() { return {.make_model = make<Registers>}; }
