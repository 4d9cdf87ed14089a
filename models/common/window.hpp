#pragma once

#include <cstdint>

#include "models/common/memory.hpp"

namespace pqvp {

// Hears of the transfers to a cache, which include the first access to each line since its
// permissions were revoked.
class AccessObserver {
 public:
  virtual ~AccessObserver() = default;
  virtual void accessed(u32 address) = 0;
};

// The initiator's end of a memory link: a range of addresses, and the target that answers there.
struct Window {
  Window() = default;
  Window(MemoryTarget& link, AddressRange range);

  u8* at(u32 address) const {
    return reinterpret_cast<u8*>(origin + address);  // NOLINT(performance-no-int-to-ptr)
  }

  // Moves any range of the window: in place where the target allows that, and elsewhere a word at a
  // time. The initiator itself counts `word_cycles` for each word after the first.
  [[gnu::always_inline]] RangeOutcome transfer(Access access, u32 address, std::span<u8> data,
                                               u64 cycle, u32 word_cycles) {
    u64 wait = 0;
    while (!data.empty()) {
      std::span<u8> part = data.first(bytes_in_place(access, address, data.size()));
      if (!part.empty()) {
        RamView{address, {at(address), part.size()}}.transfer(access, address, part);
      } else {
        part = within_word(address, data);
        const u64 request = std::max(cycle + wait, free_from);
        const std::optional<u32> late = target->transfer(access, address, part, request);
        if (is_clocked) free_from = request + late.value_or(0) + 1;
        if (!late) return {wait, address};
        if (observer != nullptr) observer->accessed(address);
        wait = request + *late - cycle;
        cycle += word_cycles;
      }
      address += static_cast<u32>(part.size());
      data = data.subspan(part.size());
    }
    return {wait};
  }

  // How many of the first bytes of an access need no call of the target.
  std::size_t bytes_in_place(Access access, u32 address, std::size_t size) const {
    if (kind == DirectWindow::Kind::Always) {
      return in_place.contains(address, static_cast<u32>(size)) ? size : 0;
    }
    if (kind != DirectWindow::Kind::Permitted) return 0;
    const u8 needed = access == Access::Read ? DirectWindow::kMayRead : DirectWindow::kMayWrite;
    u64 end = address;
    while (end < address + size && permissions[end >> line_shift] >= needed) {
      end = ((end >> line_shift) + 1) << line_shift;
    }
    return std::min<std::size_t>(end - address, size);
  }

  AddressRange addresses;
  MemoryTarget* target = nullptr;
  AccessObserver* observer = nullptr;
  bool is_clocked = false;
  u64 free_from = 0;  // The cycle after the last grant, if it is clocked.

  // The target's direct window, and copies of what each access needs of it.
  DirectWindow* direct = nullptr;
  DirectWindow::Kind kind = DirectWindow::Kind::FetchOnly;
  AddressRange in_place;
  std::uintptr_t origin = 0;  // Where guest address 0 would be on the host.
  const u8* permissions = nullptr;
  u32 line_shift = 0;
};

}  // namespace pqvp
