#include "vp/tools/control/stop_points.hpp"

#include <fmt/format.h>

#include "vp/tools/control/debug_memory.hpp"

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
      point.contents = peek_memory(platform_, point.range.base, point.range.size);
  }
}

// The core's loads or stores that may trigger a watchpoint lie in this range.
AddressRange StopPoints::span_of(Access access) const {
  u32 first = ~0U;
  u64 end = 0;
  const auto cover = [&](AddressRange range) {
    first = std::min(first, range.base);
    end = std::max(end, u64{range.base} + range.size);
  };
  for (const Watchpoint& point : watchpoints_) {
    if (point.sees(access)) cover(point.range);
    if (access == Access::Read) continue;
    // A store to a block may be an instruction, which reaches any of the block's addresses.
    for (const BlockInstance& instance : platform_.blocks().all()) {
      const AddressRange addresses = instance.block->shape.addresses;
      if (addresses.overlaps(point.range.base, point.range.size)) cover(addresses);
    }
  }
  if (end == 0) return {};
  return {first, static_cast<u32>(std::min<u64>(end - first, ~0U))};
}

Footprint StopPoints::footprint_of(const core::Instruction& in) const {
  using enum core::Kind;
  const core::Kind kind = in.kind();
  const auto& x = platform_.hart().state().x;
  const u32 address = x[in.rs1] + in.imm;
  Footprint footprint;
  if (kind == Load || kind == LoadReserved || kind == Amo) {
    footprint.push_back({Access::Read, {address, access_size(in.row())}});
  }
  if (kind == Store || kind == StoreConditional || kind == Amo) {
    footprint.push_back({Access::Write, {address, access_size(in.row())}});
  }
  const bool stores_word = kind == Store && access_size(in.row()) == 4 && address % 4 == 0;
  for (const BlockInstance& instance : platform_.blocks().all()) {
    Block& block = *instance.block;
    Footprint more;
    if (kind == Offload && instance.type->has_opcode_of(in.encoding)) {
      more = block.footprint_of_offload({in.encoding, {x[in.rs1], x[in.rs2], x[in.rs3]}});
    } else if (stores_word && block.shape.addresses.contains(address, 4)) {
      more = block.footprint_of_store(address, x[in.rs2]);
    }
    footprint.insert(footprint.end(), more.begin(), more.end());
  }
  return footprint;
}

std::string StopPoints::watching(const core::Instruction& in) const {
  if (watchpoints_.empty()) return "";
  for (const auto& [access, range] : footprint_of(in)) {
    std::string reason = watching(access, range.base, range.size);
    if (!reason.empty()) return reason;
  }
  return "";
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
        point.contents != peek_memory(platform_, point.range.base, point.range.size)) {
      return point.reason(point.range.base);
    }
  }
  return "";
}

}  // namespace pqvp::control
