#include "models/common/memory.hpp"

#include "models/common/window.hpp"

namespace pqvp {

RangeOutcome MemoryTarget::transfer_range(Access access, u32 address, std::span<u8> data,
                                          u64 cycle) {
  return Window(*this, {}).transfer(access, address, data, cycle, 1);
}

Window::Window(MemoryTarget& link, AddressRange range)
    : addresses(range), target(&link), is_clocked(link.is_clocked()), direct(link.window()) {
  if (direct == nullptr) return;
  kind = direct->kind;
  in_place = direct->memory.range();
  origin = reinterpret_cast<std::uintptr_t>(direct->memory.bytes.data()) - in_place.base;
  permissions = direct->permissions;
  line_shift = direct->line_shift;
  if (kind == DirectWindow::Kind::Always || kind == DirectWindow::Kind::Permitted) {
    usable_bytes = in_place.size;
  }
}

u64 Window::request_each_word(Access access, u32 address, std::span<u8> data) const {
  u64 wait = 0;
  for_each_word(address, data, [&](u32 word, std::span<u8> /*part*/) {
    wait += request_permission(access, word);
  });
  return wait;
}

RangeOutcome Window::transfer_words(Access access, u32 address, std::span<u8> data, u64 cycle,
                                    u32 word_cycles) {
  u64 wait = 0;
  for (; !data.empty(); cycle += word_cycles) {
    const std::span<u8> part = within_word(address, data);
    const std::optional<u64> late = transfer_word(access, address, part, cycle + wait);
    if (!late) return {wait, address};
    if (observer != nullptr) observer->accessed(address);
    wait += *late;
    address += static_cast<u32>(part.size());
    data = data.subspan(part.size());
  }
  return {wait};
}

}  // namespace pqvp
