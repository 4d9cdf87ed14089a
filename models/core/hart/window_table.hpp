#pragma once

#include <vector>

#include "models/common/window.hpp"

namespace pqvp::core {

// A device's short cut for accesses that neither wait nor need the kernel to have caught up. It
// returns false for any other, which then goes to the bus. It must not throw.
struct QuietDevice {
  AddressRange addresses;
  std::function<bool(Access access, u32 offset, u32 size, u32& value, u64 cycle)> transfer;
};

// The memory links that the hart calls directly. Any other address goes to the bus.
class WindowTable {
 public:
  // The main window, which the engines test first. They add base and
  // offset as host addresses, so no guest address may reach it by wrapping past 2^32.
  Window& ram() { return ram_; }
  const Window& ram() const { return ram_; }
  const std::vector<Window>& others() const { return others_; }

  // Adds a window, or replaces the one at the same base. Throws std::invalid_argument for any other
  // overlap.
  void add(const Window& window);
  void add(QuietDevice device) { devices_.push_back(std::move(device)); }

  bool transfer_quietly(Access access, u32 address, u32 size, u32& value, u64 cycle) const {
    for (const auto& [addresses, transfer] : devices_) {
      if (addresses.contains(address, size))
        return transfer(access, address - addresses.base, size, value, cycle);
    }
    return false;
  }

  // Null unless one window holds the whole access.
  Window* find(u32 address, u32 size) {
    return ram_.addresses.contains(address, size) ? &ram_ : find_other(address, size);
  }
  Window* find_other(u32 address, u32 size) {
    for (Window& window : others_) {
      if (window.addresses.contains(address, size)) return &window;
    }
    return nullptr;
  }

  // The same for the windows of memories, from which code can run, unlike those of blocks.
  Window* find_memory(u32 address, u32 size) {
    Window* const window = find(address, size);
    return window == &ram_ || (window != nullptr && window->is_plain_memory()) ? window : nullptr;
  }
  // Null unless a memory has these bytes in place.
  const u8* code_at(u32 address, u32 size) {
    const Window* const window = find_memory(address, size);
    return window != nullptr && window->in_place.contains(address, size) ? window->at(address)
                                                                         : nullptr;
  }

  // Whether an engine may do loads and stores. Otherwise RTL serves them, which needs the hart's
  // program counter and cycle to be up to date.
  bool is_open_to_engines() const {
    return ram_.target == nullptr || ram_.kind != DirectWindow::Kind::FetchOnly;
  }

 private:
  Window ram_;
  std::vector<Window> others_;
  std::vector<QuietDevice> devices_;
};

}  // namespace pqvp::core
