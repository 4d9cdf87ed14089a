#include "rtl-cosim/buses/obi/burst_ram.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "models/common/errors.hpp"

namespace pqvp::obi {

BurstRam::BurstRam(RtlInstance& rtl, const std::string& name, u32 burst_words, u32 latency)
    : block_(rtl.block()),
      name_(name),
      port_(rtl, name),
      burst_words_(burst_words),
      latency_(latency) {
  drive();
}

void BurstRam::serve() {
  active_ = true;
  const ManagerPins request = port_.check_cycle();
  if (!request.req) return;
  if (!port_.driven().gnt) {
    ++waited_;
    return;
  }
  responses_.push_back(access(request));
  if (granted_words_ == 0 && on_burst) on_burst(request.addr);
  if (++granted_words_ == burst_words_) granted_words_ = waited_ = 0;
}

u32 BurstRam::access(const ManagerPins& request) {
  const u32 address = request.addr & ~(kWordBytes - 1);
  if (!addresses_.contains(address, kWordBytes)) {
    throw Mismatch(fmt::format("{}: the {} port asks for {:#010x}, which is not in RAM", block_,
                               name_, request.addr));
  }
  // The checker has made sure that the enabled bytes are adjacent.
  const auto first = static_cast<u32>(std::countr_zero(request.be));
  const Access kind = request.we ? Access::Write : Access::Read;
  auto bytes = std::bit_cast<std::array<u8, kWordBytes>>(request.wdata);
  const std::optional<u32> wait = ram_->transfer(
      kind, address + first, std::span(bytes).subspan(first, std::popcount(request.be)), 0);
  if (!wait) throw BusFault::error_response(block_, kind, address);
  memory_wait_ += *wait;
  return std::bit_cast<u32>(bytes);
}

void BurstRam::drive() {
  const auto stalls = [this] { return stall && stall(); };
  SubordinatePins pins{.gnt = waited_ >= latency_ && !stalls()};
  active_ = !responses_.empty() || waited_ != 0;
  if (!responses_.empty() && !stalls()) {
    pins.rvalid = true;
    pins.rdata = responses_.front();
    responses_.pop_front();
  }
  port_.drive(pins);
}

}  // namespace pqvp::obi
