#include "models/devices/plic.hpp"

namespace pqvp {
namespace {

constexpr u32 kPending = 0x1000;
constexpr u32 kEnable = 0x2000;
constexpr u32 kThreshold = 0x200000;
constexpr u32 kClaim = 0x200004;
constexpr u32 kMaxPriority = 7;
constexpr u32 kBitmapBytes = Plic::kSources / 8;

template <class Bits>
u32 word_of(const Bits& bitmap, u32 byte_offset) {
  return static_cast<u32>((bitmap >> (8 * byte_offset) & Bits{0xffffffff}).to_ulong());
}

}  // namespace

Plic::Plic(const sc_core::sc_module_name& name) : RegisterDevice(name, kSize, 4, 4) {}

void Plic::connect(u32 source, const sc_core::sc_signal_in_if<bool>& line) {
  sc_core::sc_spawn_options options;
  options.spawn_method();
  options.set_sensitivity(&line.value_changed_event());
  const auto follow = [this, source, &line] {
    level_.set(source, line.read());
    update();
  };
  sc_core::sc_spawn(follow, sc_core::sc_gen_unique_name("gateway"), &options);
}

void Plic::hold(u32 source, bool level) {
  held_.set(source, level);
  update();
}

void Plic::pulse(u32 source) {
  pulsed_.set(source);
  update();
}

void Plic::reset() {
  priority_ = {};
  level_ = held_ = pulsed_ = pending_ = enabled_ = claimed_ = {};
  threshold_ = 0;
  update();
}

u32 Plic::peek(u32 offset) const {
  if (offset / 4 < kSources) return priority_[offset / 4];
  if (offset - kPending < kBitmapBytes) return word_of(pending_, offset - kPending);
  if (offset - kEnable < kBitmapBytes) return word_of(enabled_, offset - kEnable);
  if (offset == kThreshold) return threshold_;
  return offset == kClaim ? most_urgent() : 0;
}

void Plic::after_read(u32 offset) {
  const u32 source = most_urgent();
  if (offset != kClaim || source == 0) return;
  pending_.reset(source);
  claimed_.set(source);
  update();
}

void Plic::write(u32 offset, u32 value) {
  if (offset != 0 && offset / 4 < kSources) {
    priority_[offset / 4] = value & kMaxPriority;
  } else if (offset - kEnable < kBitmapBytes) {
    enabled_ ^= Sources{word_of(enabled_, offset - kEnable) ^ value} << (8 * (offset - kEnable));
    enabled_.reset(0);
  } else if (offset == kThreshold) {
    threshold_ = value & kMaxPriority;
  } else if (offset == kClaim && value < kSources && enabled_[value]) {
    claimed_.reset(value);
  }
  update();
}

u32 Plic::most_urgent() const {
  const Sources candidates = pending_ & enabled_;
  u32 best = 0;
  for (u32 source = 1; candidates.any() && source < kSources; ++source) {
    if (candidates[source] && priority_[source] > priority_[best]) best = source;
  }
  return best;
}

// A request stays pending until it is claimed, and its source is not heard again until completion.
// The threshold masks only the interrupt line: a claim ignores it.
void Plic::update() {
  pending_ |= (level_ | held_ | pulsed_) & ~claimed_;
  pulsed_ &= claimed_;
  interrupt.write(priority_[most_urgent()] > threshold_);
}

}  // namespace pqvp
