#include "rtl-cosim/buses/obi/dma_responder.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "models/common/errors.hpp"

namespace pqvp::obi {
namespace {

constexpr u32 kDmaStallStream = 97;

}  // namespace

DmaResponder::DmaResponder(RtlInstance& rtl, const std::string& name, std::optional<u32> stall_seed,
                           Blame blame)
    : block_(rtl.block()),
      name_(name),
      blame_(blame),
      port_(rtl, name),
      stalls_(stall_seed, kDmaStallStream) {}

void DmaResponder::drive() {
  SubordinatePins pins;
  if (!responses_.empty() && !stalls_()) {
    pins.rvalid = true;
    pins.rdata = responses_.front();
    responses_.pop_front();
  }
  if (!wait_ && port_.requests()) wait_ = perform(port_.sample());
  if (wait_) {
    pins.gnt = *wait_ == 0 && !stalls_();
    if (*wait_ != 0) --*wait_;
  }
  port_.drive(pins);
}

bool DmaResponder::check_cycle() {
  if (!port_.check_cycle().req || !port_.driven().gnt) return false;
  responses_.push_back(word_);
  wait_.reset();
  return true;
}

u32 DmaResponder::perform(const ManagerPins& request) {
  port_.check_byte_enables();
  const auto first = static_cast<u32>(std::countr_zero(request.be));
  const auto size = static_cast<u32>(std::popcount(request.be));
  const u32 address = request.addr / kWordBytes * kWordBytes + first;
  const Access access = request.we ? Access::Write : Access::Read;
  if (ram_ == nullptr || !ram_->addresses().contains(address, size)) {
    if (blame_ == Blame::Firmware) throw BusFault(block_, access, address);
    throw Mismatch(fmt::format("{}: the {} port asks for {:#010x}, which is not in RAM", block_,
                               name_, address));
  }
  auto bytes = std::bit_cast<std::array<u8, kWordBytes>>(request.we ? request.wdata : 0);
  const u32 wait = ram_->transfer(access, address, std::span(bytes).subspan(first, size));
  word_ = std::bit_cast<u32>(bytes);
  if (request.we) ++writes_;
  return wait;
}

}  // namespace pqvp::obi
