#include "models/cache/leak_merge.hpp"

namespace pqvp::leaks {

bool MaskedMerge::follow(const cache::Command& command, std::span<const u8> a,
                         std::span<const u8> b) {
  using cache::Operation;
  const bool is_xor = command.operation == Operation::Xor && command.a != command.b;
  if (difference_ && command.lines == difference_->lines) {
    const u32 t = difference_->d;
    const bool reads_t = (command.a == t) != (command.b == t);
    const u32 other = command.a == t ? command.b : command.a;
    if (!is_masked_ && command.operation == Operation::And && reads_t && command.d == t) {
      prepare(other, command.a == t ? b : a);
      return false;
    }
    for (Side& side : sides_) {
      if (!is_masked_ || !is_xor || !reads_t || other != side.address || command.d != other ||
          side.merged.empty()) {
        continue;
      }
      std::ranges::copy(side.merged, shadow_.at(other));
      side.merged.clear();
      return true;
    }
  }
  is_masked_ = false;
  difference_.reset();
  if (is_xor && command.d != command.a && command.d != command.b) difference_ = command;
  return false;
}

void MaskedMerge::prepare(u32 mask, std::span<const u8> mask_words) {
  is_masked_ = true;
  sides_[0].address = difference_->a;
  sides_[1].address = difference_->b;
  for (std::size_t own = 0; own < sides_.size(); ++own) {
    const u8* const kept = shadow_.at(sides_[own].address);
    const u8* const taken = shadow_.at(sides_[1 - own].address);
    const u8* const unknown = shadow_.at(mask);
    std::vector<u8>& merged = sides_[own].merged;
    merged.resize(mask_words.size());
    for (std::size_t at = 0; at < merged.size(); ++at) {
      merged[at] = static_cast<u8>((kept[at] & ~mask_words[at]) | (taken[at] & mask_words[at]) |
                                   unknown[at]);
    }
  }
}

}  // namespace pqvp::leaks
