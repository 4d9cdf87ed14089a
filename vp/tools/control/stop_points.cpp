#include "vp/tools/control/stop_points.hpp"

#include <fmt/format.h>

namespace pqvp::control {
namespace {

constexpr std::size_t kMaxBreakpoints = 4096;
constexpr std::size_t kMaxWatchpoints = 64;
constexpr u32 kMaxWatchedBytes = 1 << 20;

}  // namespace

std::string StopPoints::Watchpoint::reason(u32 address) const {
  constexpr std::string_view kNames[] = {"watch", "rwatch", "awatch"};
  return fmt::format("{}:{:x};", kNames[static_cast<u32>(kind) - static_cast<u32>(Kind::Write)],
                     std::max(address, range.base));
}

bool StopPoints::insert(Kind kind, AddressRange range) {
  if (kind <= Kind::Hardware) {
    if (breakpoints_.size() == kMaxBreakpoints) return false;
    breakpoints_.insert(range.base);
    return true;
  }
  if (watchpoints_.size() == kMaxWatchpoints || range.size == 0 || range.size > kMaxWatchedBytes ||
      range.base + range.size < range.base) {
    return false;
  }
  watchpoints_.push_back({kind, range});
  return true;
}

void StopPoints::remove(Kind kind, AddressRange range) {
  if (kind <= Kind::Hardware) {
    breakpoints_.extract(range.base);
    return;
  }
  const auto found = std::ranges::find_if(watchpoints_, [&](const Watchpoint& point) {
    return point.kind == kind && point.range == range;
  });
  if (found != watchpoints_.end()) watchpoints_.erase(found);
}

void StopPoints::clear() {
  breakpoints_.clear();
  watchpoints_.clear();
}

// gdb removes and reinserts its points at every stop, so translated code is dropped only if the
// points have really changed.
void StopPoints::arm() {
  core::Core& core = platform_.core();
  const std::set<u32> stops(breakpoints_.begin(), breakpoints_.end());
  if (stops != std::exchange(core.hart().stops(), stops)) core.forget_code();
  const std::array guarded = {span_of(Access::Read), span_of(Access::Write)};
  if (guarded != std::exchange(guarded_, guarded)) core.guard(guarded[0], guarded[1]);
  for (Watchpoint& point : watchpoints_) {
    if (point.sees(Access::Write))
      point.contents = platform_.memory().read(point.range.base, point.range.size);
  }
}

AddressRange StopPoints::span_of(Access access) const {
  u32 first = ~0U;
  u32 end = 0;
  for (const Watchpoint& point : watchpoints_) {
    if (!point.sees(access)) continue;
    first = std::min(first, point.range.base);
    end = std::max(end, point.range.base + point.range.size);
  }
  return end == 0 ? AddressRange() : AddressRange{first, end - first};
}

std::string StopPoints::watching(const core::Instruction& in) const {
  using enum core::Kind;
  const core::Kind kind = in.kind();
  const u32 address = platform_.hart().state().x[in.rs1] + in.imm;
  std::string reason;
  if (kind == Load || kind == LoadReserved || kind == Amo) {
    reason = watching(Access::Read, address, access_size(in.row()));
  }
  if (reason.empty() && (kind == Store || kind == StoreConditional || kind == Amo)) {
    reason = watching(Access::Write, address, access_size(in.row()));
  }
  return reason;
}

std::string StopPoints::watching(Access access, u32 address, u32 size) const {
  for (const Watchpoint& point : watchpoints_) {
    if (point.sees(access) && point.range.overlaps(address, size)) return point.reason(address);
  }
  return "";
}

std::string StopPoints::changed() const {
  for (const Watchpoint& point : watchpoints_) {
    if (point.contents &&
        point.contents != platform_.memory().read(point.range.base, point.range.size)) {
      return point.reason(point.range.base);
    }
  }
  return "";
}

}  // namespace pqvp::control
