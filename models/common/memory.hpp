#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <optional>
#include <span>

#include "models/common/types.hpp"

// The memory link: OBI as blocking calls, with direct access as a fast path.
namespace pqvp {

enum class Access : u8 { Read, Write };

// Hears of each access.
using AccessListener = std::function<void(Access access, u32 address, u32 size)>;

// The part of `data` that lies in the aligned word at `address`.
inline std::span<u8> within_word(u32 address, std::span<u8> data) {
  return data.first(std::min<std::size_t>(data.size(), 4 - address % 4));
}

// Calls `visit` with the address and the bytes of each aligned word that `data` touches.
template <class Visit>
void for_each_word(u32 address, std::span<u8> data, Visit&& visit) {
  while (!data.empty()) {
    const std::span<u8> part = within_word(address, data);
    visit(address, part);
    address += static_cast<u32>(part.size());
    data = data.subspan(part.size());
  }
}

// Bytes of the host that stand for a range of the guest's memory.
struct RamView {
  u32 base = 0;
  std::span<u8> bytes;

  AddressRange range() const { return {base, static_cast<u32>(bytes.size())}; }
  bool contains(u32 address, u64 size) const { return u64{address - base} + size <= bytes.size(); }
  u8* at(u32 address) const { return bytes.data() + (address - base); }
  void transfer(Access access, u32 address, std::span<u8> data) const {
    u8* const to = access == Access::Read ? data.data() : at(address);
    const u8* const from = access == Access::Read ? at(address) : data.data();
    if (data.size() == sizeof(u32)) {  // The usual size, which then needs no library call.
      std::memcpy(to, from, sizeof(u32));
    } else {
      std::copy_n(from, data.size(), to);
    }
  }
};

// Memory that an initiator may use in place, without a call. It is what DMI is to TLM-2.0.
struct DirectWindow {
  enum class Kind : u8 {
    WhenIdle,   // From the cycle `idle_from` on. The initiator counts its loads and stores here.
    Always,     // Plain memory.
    Permitted,  // In the lines whose permission is high enough.
    FetchOnly,  // Only to fetch instructions, which bypass a cache.
    ReadOnly,   // Plain memory that refuses stores.
  };
  static constexpr u8 kMayRead = 1;
  static constexpr u8 kMayWrite = 2;

  RamView memory;
  u64 idle_from = 0;
  u64 loads = 0;
  u64 stores = 0;
  Kind kind = Kind::WhenIdle;

  // A cache sets these even while `memory` is empty.
  u32 line_shift = 0;
  const u64* refills = nullptr;     // The running count of lines that it has read.
  const u8* permissions = nullptr;  // A byte for each line of the address space, if Permitted.
  bool asks_for_each_word = false;  // Not just once for each line, since even hits take time.
  // Whether the initiator may raise kMayRead to kMayWrite by itself, when it stores to that line.
  bool lets_initiator_dirty = false;
};

// How a transfer of several words has ended.
struct RangeOutcome {
  u64 wait = 0;
  std::optional<u32> failed_at;  // The address of a bus error, at which it stopped.
};

// The target's end of the link. Addresses are the platform's, not offsets.
class MemoryTarget {
 public:
  virtual ~MemoryTarget() = default;

  // A load or store within one aligned word, first requested in `cycle`. As on OBI, the enabled
  // bytes are adjacent: they are `data`. Returns the cycles until the grant, or nothing for a bus
  // error, which has no wait.
  virtual std::optional<u32> transfer(Access access, u32 address, std::span<u8> data,
                                      u64 cycle) = 0;
  // Any range, as a transfer for each word. A target overrides it only to be quicker.
  virtual RangeOutcome transfer_range(Access access, u32 address, std::span<u8> data, u64 cycle);
  // Any range as firmware would see it, without time or counting. False if it is not all there.
  virtual bool debug_transfer(Access access, u32 address, std::span<u8> data) = 0;
  // Whether it looks at `cycle`. If so, each request must come after the last grant.
  virtual bool is_clocked() const { return true; }

  // Translated code calls a target whose window is not FetchOnly, so that one must not throw.
  virtual DirectWindow* window() { return nullptr; }
  // For a window with permissions: counts as an access to that line, which it then permits, and
  // returns the wait. The initiator moves the data.
  virtual u32 request_permission(Access /*access*/, u32 /*address*/) { return 0; }
  // Makes the next access to each line ask again. It changes no timing.
  virtual void revoke_permissions() {}
  // Writes all dirty lines back, as fence.i does. Returns the cycles that takes.
  virtual u64 write_back() { return 0; }

  // Whoever holds the window sets this, and then asks for the window again.
  std::function<void()> on_window_change;
  // If set, it gets all that the block computes into its own memory, in order. The RTL's results
  // come later than the model's, but at the latest in Block::finish.
  std::function<void(u32 address, std::span<const u8> bytes)> on_result;
};

// The link to memory that never waits. Only a debug access can write it if it is read-only.
class PlainMemory : public MemoryTarget {
 public:
  explicit PlainMemory(RamView memory = {}, bool is_writable = true)
      : window_{.memory = memory,
                .kind = is_writable ? DirectWindow::Kind::Always : DirectWindow::Kind::ReadOnly} {}

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data,
                              u64 /*cycle*/) override {
    if (access == Access::Write && window_.kind == DirectWindow::Kind::ReadOnly)
      return std::nullopt;
    return debug_transfer(access, address, data) ? std::optional(0U) : std::nullopt;
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    if (!window_.memory.contains(address, data.size())) return false;
    window_.memory.transfer(access, address, data);
    return true;
  }
  bool is_clocked() const override { return false; }
  DirectWindow* window() override { return &window_; }

 private:
  DirectWindow window_;
};

}  // namespace pqvp
