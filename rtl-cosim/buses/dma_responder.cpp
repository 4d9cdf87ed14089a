#include "rtl-cosim/buses/dma_responder.hpp"

#include <fmt/format.h>

#include <bit>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

constexpr u32 kDmaStallStream = 97;

}  // namespace

DmaResponder::DmaResponder(const RtlInstance& rtl, std::string port, Blame blame)
    : stalls_(rtl.stalls(kDmaStallStream)),
      block_(rtl.block()),
      name_(std::move(port)),
      blame_(blame) {}

DmaResponder::Outcome DmaResponder::move_beat(Access access, u64 address, u64 enables,
                                              std::span<u8> lanes, u64 cycle) {
  const u64 first_lane = address & ~u64{lanes.size() - 1};
  Outcome outcome;
  // The memory link takes adjacent bytes of one word at a time.
  while (enables != 0) {
    const auto first = static_cast<u32>(std::countr_zero(enables));
    const u32 size = std::min<u32>(std::countr_one(enables >> first), 4 - first % 4);
    enables &= ~(((u64{1} << size) - 1) << first);
    const std::optional<u32> wait =
        move(access, first_lane + first, lanes.subspan(first, size), cycle + outcome.wait);
    outcome.wait += wait.value_or(0);
    outcome.failed |= !wait;
  }
  return outcome;
}

std::optional<u32> DmaResponder::move(Access access, u64 address, std::span<u8> bytes, u64 cycle) {
  const auto low = static_cast<u32>(address);
  const bool is_inside = low == address && addresses_.contains(low, static_cast<u32>(bytes.size()));
  if (!is_inside && blame_ == Blame::Rtl) {
    throw Mismatch(fmt::format("{}: the {} port asks for {:#010x}, which is not in RAM", block_,
                               name_, address));
  }
  const bool takes_errors = signals_errors_ && blame_ != Blame::Firmware;
  if (!is_inside && !takes_errors) throw BusFault(block_, access, low);
  const std::optional<u32> wait =
      is_inside ? ram_->transfer(access, low, bytes, cycle) : std::nullopt;
  if (!wait && !takes_errors) throw BusFault::error_response(block_, access, low);
  if (access == Access::Write) ++writes_;
  return wait;
}

}  // namespace pqvp
