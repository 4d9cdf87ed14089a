#include "rtl-cosim/hart/bus_responder.hpp"

#include <utility>

namespace pqvp::hart {

BusResponder::BusResponder(RtlInstance& rtl, const std::string& name, Stalls stalls)
    : name_(name),
      stalls_(stalls),
      req_(rtl.output<u8, 1>(name + "_req_o")),
      addr_(rtl.output<u32>(name + "_addr_o")),
      gnt_(rtl.input<u8, 1>(name + "_gnt_i")),
      rvalid_(rtl.input<u8, 1>(name + "_rvalid_i")),
      rdata_(rtl.input<u32>(name + "_rdata_i")) {
  if (rtl.has_port(name + "_err_i")) err_ = &rtl.input<u8, 1>(name + "_err_i");
  if (name != "data") return;
  we_ = &rtl.output<u8, 1>("data_we_o");
  be_ = &rtl.output<u8, 4>("data_be_o");
  wdata_ = &rtl.output<u32>("data_wdata_o");
}

void BusResponder::reset() {
  gnt_ = rvalid_ = 0;
  started_ = false;
  outstanding_ = 0;
  checker_ = {"core", name_};
  checker_.check_reset(sample(), {});
}

void BusResponder::drive() {
  // Drive garbage while rvalid is low, to expose a core that samples rdata then.
  Response response{.data = 0xdeadbeef};
  const bool responds = outstanding_ != 0 && !stalls_();
  if (responds) {
    response = std::exchange(responses_[0], responses_[1]);
    --outstanding_;
  }
  rvalid_ = responds;
  rdata_ = response.data;
  *err_ = response.failed;
  const bool waits = started_ && transfer_.wait_cycles != 0;
  gnt_ = !waits && outstanding_ < kMaxOutstanding && !stalls_();
}

void BusResponder::finish_cycle() {
  checker_.check_cycle(sample(), {gnt_ != 0, rvalid_ != 0, rdata_});
  if (!started_) return;
  if (gnt_ != 0) {
    responses_[outstanding_++] = {transfer_.data, transfer_.failed};
    started_ = false;
  } else if (transfer_.wait_cycles != 0) {
    --transfer_.wait_cycles;
  }
}

}  // namespace pqvp::hart
