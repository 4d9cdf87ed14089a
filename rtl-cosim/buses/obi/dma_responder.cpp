#include "rtl-cosim/buses/obi/dma_responder.hpp"

namespace pqvp::obi {

DmaResponder::DmaResponder(RtlInstance& rtl, const std::string& prefix, Blame blame)
    : pqvp::DmaResponder(rtl, port_name(prefix, "DMA"), blame),
      port_(rtl, prefix, true),
      error_(rtl.group(prefix).optional("err_i")) {
  signals_errors_ = error_.exists();
}

void DmaResponder::drive(u64 cycle) {
  if (responses_.empty() && !port_.requests() && !port_.driven().rvalid) return;
  if (!is_responding_ && !responses_.empty() && !stalls_()) {
    is_responding_ = true;
  }
  // Zeros between responses expose RTL that samples the data without rvalid.
  static constexpr Response kNone{};
  const Response& response = is_responding_ ? responses_.front() : kNone;
  port_.drive_read_data(response.data);
  error_.as<u8>() = response.failed;
  if (!wait_ && port_.requests()) wait_ = perform(cycle);
  bool grants = false;
  if (wait_) {
    grants = *wait_ == 0 && !stalls_();
    if (*wait_ != 0) --*wait_;
  }
  port_.drive_handshake(grants, is_responding_);
}

bool DmaResponder::check_cycle() {
  if (!is_responding_ && !wait_ && !port_.requests()) return false;
  const ManagerPins manager = port_.check_cycle();
  if (is_responding_ && manager.rready) {
    is_responding_ = false;
    responses_.pop_front();
  }
  if (!manager.req || !port_.driven().gnt) return false;
  responses_.push_back(response_);
  wait_.reset();
  return true;
}

void DmaResponder::reset() {
  port_.reset();
  wait_.reset();
  responses_.clear();
  is_responding_ = false;
}

u32 DmaResponder::perform(u64 cycle) {
  port_.check_byte_enables();
  const ManagerPins request = port_.sample();
  const std::span<const u8> written = port_.write_data();
  response_ = {};
  if (request.we) std::ranges::copy(written, response_.data.begin());
  const Outcome outcome =
      move_beat(request.we ? Access::Write : Access::Read, request.addr, request.be,
                std::span(response_.data).first(written.size()), cycle);
  if (outcome.failed) response_ = {.failed = true};
  return outcome.wait;
}

}  // namespace pqvp::obi
