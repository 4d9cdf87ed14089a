#include "models/devices/clint.hpp"

#include <numeric>

namespace pqvp {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr u32 kMsip = 0x0000;
constexpr u32 kMtimecmp = 0x4000;
constexpr u32 kMtime = 0xbff8;

u32 half_of(u64 value, u32 offset) { return static_cast<u32>(value >> (offset % 8 * 8)); }

u64 with_half(u64 value, u32 offset, u32 half) {
  return value ^ u64 { half_of(value, offset) ^ half } << (offset % 8 * 8);
}

}  // namespace

Clint::Clint(const sc_core::sc_module_name& name, u64 hertz)
    : RegisterDevice(name, kSize, 4, 4), ticks_(hertz) {
  const u64 common = std::gcd(ticks_, period_);
  ticks_ /= common;
  period_ /= common;

  sc_core::sc_spawn_options options;
  options.spawn_method();
  options.set_sensitivity(&expiry_);
  options.dont_initialize();
  sc_core::sc_spawn([this] { update_timer(); }, "expire", &options);
}

u64 Clint::mtime(const sc_core::sc_time& ahead) const {
  return mtime_at_reset_ + ticks_at(sc_core::sc_time_stamp() + ahead);
}

u64 Clint::ticks_at(const sc_core::sc_time& time) const {
  if (ticks_ == 1) return time.value() / period_;  // An RTL core asks in every cycle.
  return static_cast<u64>(Wide{time.value()} * ticks_ / period_);
}

void Clint::reset() {
  mtime_at_reset_ -= mtime();
  mtimecmp_ = ~u64{0};
  write(kMsip, 0);
}

bool Clint::is_quiet(Access access, u32 /*offset*/) const { return access == Access::Read; }

u32 Clint::peek(u32 offset) const { return peek_at(offset, sc_core::sc_time_stamp()); }

u32 Clint::peek_at(u32 offset, const sc_core::sc_time& time) const {
  if (offset == kMsip) return msip_ ? 1 : 0;
  if ((offset & ~4U) == kMtimecmp) return half_of(mtimecmp_, offset);
  if ((offset & ~4U) == kMtime) return half_of(mtime_at_reset_ + ticks_at(time), offset);
  return 0;
}

void Clint::write(u32 offset, u32 value) {
  if (offset == kMsip) msip_ = (value & 1) != 0;
  if ((offset & ~4U) == kMtimecmp) mtimecmp_ = with_half(mtimecmp_, offset, value);
  if ((offset & ~4U) == kMtime) mtime_at_reset_ += with_half(mtime(), offset, value) - mtime();
  software_interrupt.write(msip_);
  update_timer();
}

void Clint::update_timer() {
  expiry_.cancel();
  timer_interrupt.write(mtime() >= mtimecmp_);
  if (mtime() >= mtimecmp_) return;

  // Firmware disables the timer with a huge mtimecmp, which would overflow SystemC's time.
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  const Wide tick = Wide{ticks_at(now)} + (mtimecmp_ - mtime());
  const Wide delay = (tick * period_ + ticks_ - 1) / ticks_ - now.value();
  if (delay > sc_core::sc_max_time().value() / 4) return;
  expiry_.notify(sc_core::sc_time::from_value(static_cast<u64>(delay)));
}

}  // namespace pqvp
