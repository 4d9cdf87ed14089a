#include "rtl-cosim/buses/obi/burst_ram.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"

namespace pqvp::obi {

BurstRam::BurstRam(RtlInstance& rtl, const std::string& name, u32 burst_words, u32 latency)
    : name_(fmt::format("{}: the {} port", rtl.block(), name)),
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
  if (!ram_.contains(address, kWordBytes)) {
    throw Mismatch(fmt::format("{} asks for {:#010x}, which is not in RAM", name_, request.addr));
  }
  u8* bytes = ram_.at(address);
  u32 word = 0;
  for (u32 i = 0; i < kWordBytes; ++i) {
    if (request.we && bits(request.be, i, i) != 0)
      bytes[i] = static_cast<u8>(request.wdata >> 8 * i);
    word |= u32{bytes[i]} << 8 * i;
  }
  return word;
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
