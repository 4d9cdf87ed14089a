#pragma once

#include <cstdint>

#include "models/common/memory.hpp"

namespace pqvp {

// Hears of the accesses that reach a cache, which include the first access to each line since its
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

  bool is_plain_memory() const {
    return kind == DirectWindow::Kind::Always || kind == DirectWindow::Kind::ReadOnly;
  }

  // Moves any range of the window: in place if the target allows that, and otherwise a word at a
  // time. The initiator itself counts `word_cycles` for each word after the first.
  RangeOutcome transfer(Access access, u32 address, std::span<u8> data, u64 cycle,
                        u32 word_cycles) {
    if (is_in_place(address, data.size())) return {transfer_in_place(access, address, data)};
    return transfer_words(access, address, data, cycle, word_cycles);
  }

  // Its two ways, which the engines choose between by themselves.
  bool is_in_place(u32 address, std::size_t size) const {
    return size != 0 && u64{address - in_place.base} + size <= usable_bytes;
  }
  [[gnu::always_inline]] u64 transfer_in_place(Access access, u32 address,
                                               std::span<u8> data) const {
    RamView{address, {at(address), data.size()}}.transfer(access, address, data);
    if (permissions == nullptr) return 0;
    const u8 needed = access == Access::Read ? DirectWindow::kMayRead : DirectWindow::kMayWrite;
    const u32 last = (address + static_cast<u32>(data.size()) - 1) >> line_shift;
    u64 wait = 0;
    for (u32 line = address >> line_shift; line <= last; ++line) {
      if (permissions[line] >= needed) continue;
      if (direct->asks_for_each_word) [[unlikely]]
        return request_each_word(access, address, data);
      wait += request_permission(access, line << line_shift);
    }
    return wait;
  }
  // For an access within one word. Returns the cycles from `cycle` to the grant.
  [[gnu::always_inline]] std::optional<u64> transfer_word(Access access, u32 address,
                                                          std::span<u8> data, u64 cycle) {
    const u64 request = std::max(cycle, free_from);
    const std::optional<u32> late = target->transfer(access, address, data, request);
    const u64 grant = request + late.value_or(0);
    if (is_clocked) free_from = grant + 1;
    return late ? std::optional(grant - cycle) : std::nullopt;
  }

  RangeOutcome transfer_words(Access access, u32 address, std::span<u8> data, u64 cycle,
                              u32 word_cycles);
  u64 request_each_word(Access access, u32 address, std::span<u8> data) const;
  u32 request_permission(Access access, u32 address) const {
    // A miss is often one of a stream, and the host sees too few of them at a time to read ahead.
    __builtin_prefetch(at(address) + (4 << line_shift));
    if (observer != nullptr) observer->accessed(address);
    return target->request_permission(access, address);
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
  u32 usable_bytes = 0;       // Its size, or 0 if a load or store there may need a transfer.
  std::uintptr_t origin = 0;  // Where guest address 0 would be on the host.
  const u8* permissions = nullptr;
  u32 line_shift = 0;
};

}  // namespace pqvp
