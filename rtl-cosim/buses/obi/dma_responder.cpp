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
      stalls_(stall_seed, kDmaStallStream) {
  if (rtl.has_port(name + "_err_i")) error_ = &rtl.input<u8, 1>(name + "_err_i");
}

void DmaResponder::drive(u64 cycle) {
  SubordinatePins pins;
  bool failed = false;
  if (!responses_.empty() && !stalls_()) {
    pins.rvalid = true;
    pins.rdata = responses_.front().data;
    failed = responses_.front().failed;
    responses_.pop_front();
  }
  if (!wait_ && port_.requests()) wait_ = perform(port_.sample(), cycle);
  if (wait_) {
    pins.gnt = *wait_ == 0 && !stalls_();
    if (*wait_ != 0) --*wait_;
  }
  port_.drive(pins);
  if (error_ != nullptr) *error_ = failed;
}

bool DmaResponder::check_cycle() {
  if (!port_.check_cycle().req || !port_.driven().gnt) return false;
  responses_.push_back(response_);
  wait_.reset();
  return true;
}

void DmaResponder::reset() {
  port_.reset();
  wait_.reset();
  responses_.clear();
}

u32 DmaResponder::perform(const ManagerPins& request, u64 cycle) {
  port_.check_byte_enables();
  const auto first = static_cast<u32>(std::countr_zero(request.be));
  const auto size = static_cast<u32>(std::popcount(request.be));
  const u32 address = request.addr / kWordBytes * kWordBytes + first;
  const Access access = request.we ? Access::Write : Access::Read;
  if (!addresses_.contains(address, size)) {
    if (blame_ == Blame::Firmware) throw BusFault(block_, access, address);
    throw Mismatch(fmt::format("{}: the {} port asks for {:#010x}, which is not in RAM", block_,
                               name_, address));
  }
  auto bytes = std::bit_cast<std::array<u8, kWordBytes>>(request.we ? request.wdata : 0);
  const std::optional<u32> wait =
      ram_->transfer(access, address, std::span(bytes).subspan(first, size), cycle);
  if (!wait && error_ == nullptr) throw BusFault::error_response(block_, access, address);
  response_ = {wait ? std::bit_cast<u32>(bytes) : 0, !wait};
  if (request.we) ++writes_;
  return wait.value_or(0);
}

}  // namespace pqvp::obi
