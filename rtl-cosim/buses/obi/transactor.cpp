#include "rtl-cosim/buses/obi/transactor.hpp"

namespace pqvp::obi {
namespace {

constexpr u32 kStallStream = 96;

}  // namespace

Transactor::Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& prefix,
                       CosimOptions options)
    : MappedTransactor(std::move(rtl), std::move(options)),
      port_(this->rtl(), prefix),
      error_(this->rtl().group(prefix).optional_wire("err_o")),
      stalls_(this->rtl().stalls(kStallStream)) {}

void Transactor::run_cycle() {
  rtl().settle();
  granted_ = port_.check_cycle().gnt;
  rtl().clock_edge();
}

Transactor::Answer Transactor::exchange(const WordRequest& request) {
  // While stalled, drives a wrong address and data, to expose RTL that samples them without req.
  while (stalls_()) {
    port_.drive({false, request.address ^ 0x54, true, request.byte_enables, ~request.data});
    clock();
  }
  const u64 requested = now();
  port_.drive(pins_for(request));
  granted_ = false;
  clock_until("has not granted an access", [this] { return granted_; });
  port_.drive({});
  clock_until("has not answered an access", [this] { return is_answering(); });
  return {port_.sample().rdata, error_ != 0, now() - requested - 1};
}

}  // namespace pqvp::obi
