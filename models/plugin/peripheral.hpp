#pragma once

#include <functional>
#include <map>

#include "models/plugin/simple_model.hpp"

namespace pqvp {

// A base for the model of a block with 32-bit registers. For an interrupt, override interrupt().
class Peripheral : public SimpleModel, private MemoryTarget, private Worker {
 public:
  explicit Peripheral(const Settings& settings)
      : SimpleModel(settings),
        bus_wait_(static_cast<SubordinateBus>(settings.at("bus")) == SubordinateBus::Obi ? 0 : 1) {}

  MemoryTarget* memory_target() final { return this; }
  Worker* worker() final { return this; }
  bool busy() const final { return !events_.empty(); }
  void reset() override { cancel_events(); }

 protected:
  // Offsets are multiples of 4. This must have no side effect; nothing stands for a bus error.
  virtual std::optional<u32> read(u32 offset) const = 0;
  // The side effects of a read by the firmware.
  virtual void was_read(u32 /*offset*/) {}
  // `mask` has the bits of the bytes that are written. Returns false for a bus error.
  virtual bool write(u32 offset, u32 value, u32 mask) = 0;
  // The cycles that an access waits, beyond the least that its bus takes.
  virtual u32 wait_states(Access /*access*/, u32 /*offset*/) const { return 0; }

  // The cycle in which the current access began, or that of the current event.
  u64 now() const { return now_; }
  // Accesses and the interrupt show what `event` has done from that many cycles on.
  void after(u64 cycles, std::function<void()> event) {
    events_.emplace(now_ + cycles, std::move(event));
  }
  void cancel_events() { events_.clear(); }

 private:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) final {
    now_ = cycle;
    const u32 offset = address & ~3U;
    const u32 wait = bus_wait_ + wait_states(access, offset);
    if (access == Access::Read) {
      if (!debug_transfer(access, address, data)) return std::nullopt;
      was_read(offset);
      return wait;
    }
    u32 value = 0;
    std::memcpy(&value, data.data(), data.size());
    const u32 shift = 8 * (address % 4);
    const u32 mask = bits(~0U, 8 * static_cast<u32>(data.size()) - 1, 0) << shift;
    return write(offset, value << shift, mask) ? std::optional(wait) : std::nullopt;
  }

  bool debug_transfer(Access access, u32 address, std::span<u8> data) final {
    bool is_done = access == Access::Read;
    for_each_word(address, data, [&](u32 first, std::span<u8> part) {
      const std::optional<u32> word = is_done ? read(first & ~3U) : std::nullopt;
      const u32 value = word.value_or(0) >> 8 * (first % 4);
      is_done = word.has_value();
      if (is_done) std::memcpy(part.data(), &value, part.size());
    });
    return is_done;
  }

  u64 next_event() const final { return events_.empty() ? kNever : events_.begin()->first; }
  void advance(u64 cycle) final {
    while (!events_.empty() && events_.begin()->first <= cycle) {
      auto event = events_.extract(events_.begin());
      now_ = event.key();
      event.mapped()();
    }
    now_ = cycle;
  }

  u32 bus_wait_;
  std::multimap<u64, std::function<void()>> events_;
};

}  // namespace pqvp
