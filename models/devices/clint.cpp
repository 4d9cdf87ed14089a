#include "models/devices/clint.hpp"

namespace pqvp {
namespace {

constexpr u32 kMsip = 0x0000;
constexpr u32 kMtimecmp = 0x4000;
constexpr u32 kMtime = 0xbff8;

u32 half_of(u64 value, u32 offset) { return static_cast<u32>(value >> (offset % 8 * 8)); }

u64 with_half(u64 value, u32 offset, u32 half) {
  return value ^ u64 { half_of(value, offset) ^ half } << (offset % 8 * 8);
}

}  // namespace

Clint::Clint(const sc_core::sc_module_name& name) : RegisterDevice(name, kSize, 4, 4) {
  sc_core::sc_spawn_options options;
  options.spawn_method();
  options.set_sensitivity(&expiry_);
  options.dont_initialize();
  sc_core::sc_spawn([this] { update_timer(); }, "expire", &options);
}

u64 Clint::mtime(const sc_core::sc_time& ahead) const {
  return mtime_at_reset_ + (sc_core::sc_time_stamp() + ahead).value() / tick_.value();
}

u32 Clint::peek(u32 offset) const {
  if (offset == kMsip) return msip_ ? 1 : 0;
  if ((offset & ~4U) == kMtimecmp) return half_of(mtimecmp_, offset);
  if ((offset & ~4U) == kMtime) return half_of(mtime(), offset);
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
  const u64 now = sc_core::sc_time_stamp().value();
  const u64 ticks = mtimecmp_ - mtime();
  if (ticks > sc_core::sc_max_time().value() / 4 / tick_.value()) return;
  expiry_.notify(sc_core::sc_time::from_value(ticks * tick_.value() - now % tick_.value()));
}

}  // namespace pqvp
