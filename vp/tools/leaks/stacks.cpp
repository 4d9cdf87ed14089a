#include "vp/tools/leaks/stacks.hpp"

namespace pqvp::leaks {

// The main stack also has whatever the linker script has set aside for it. Without a sign of that,
// an allocator may own the space below the lowest sp.
Stacks::Stacks(const Firmware& image, const core::StackMark& mark) {
  const u32 top = mark.lowest;
  if (top == 0) return;
  u32 bottom = top;
  const LoadedSection* const section = image.section(".stack");
  if (section != nullptr && section->address + section->size == top) {
    bottom = section->address;
  } else if (image.symbol_address("__heap_end") == mark.floor) {
    bottom = mark.floor;
  }
  put_aside({bottom, top});
}

void Stacks::switch_to(u32 sp) {
  forget_copies();
  if (in_use_.contains(sp)) return;
  put_aside(in_use_);
  in_use_ = {sp, sp};
  if (const auto known = others_.lower_bound(sp);
      known != others_.end() && known->second.contains(sp)) {
    in_use_ = others_.extract(known).mapped();
  }
}

// Stacks that only touch stay apart, since one may be full and the next empty.
void Stacks::put_aside(Extent extent) {
  if (extent.highest == 0) return;
  auto other = others_.upper_bound(extent.lowest);
  while (other != others_.end() && other->second.lowest < extent.highest) {
    extent = {std::min(extent.lowest, other->second.lowest),
              std::max(extent.highest, other->second.highest)};
    other = others_.erase(other);
  }
  others_.try_emplace(extent.highest, extent);
}

AddressRange Stacks::below(u32 sp) const {
  return in_use_.contains(sp) ? AddressRange{in_use_.lowest, sp - in_use_.lowest} : AddressRange{};
}

bool Stacks::contains(u32 address) const {
  const auto other = others_.upper_bound(address);
  return (in_use_.lowest <= address && address < in_use_.highest) ||
         (other != others_.end() && other->second.lowest <= address);
}

}  // namespace pqvp::leaks
