#include "rtl-cosim/buses/apb/transactor.hpp"

namespace pqvp::apb {
namespace {

constexpr u32 kStallStream = 98;

}  // namespace

Transactor::Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& prefix,
                       CosimOptions options)
    : MappedTransactor(std::move(rtl), std::move(options)),
      pins_(this->rtl().group(prefix)),
      stalls_(this->rtl().stalls(kStallStream)) {
  pins_.optional("pprot_i", {3}).set(kPrivilegedData);
  pins_.optional_wire("pwakeup_i") = 1;
}

void Transactor::drive(const Pins& pins) {
  driven_ = pins;
  psel_ = pins.psel;
  penable_ = pins.penable;
  pwrite_ = pins.pwrite;
  paddr_.set(pins.paddr);
  pwdata_ = pins.pwdata;
  pstrb_.set(pins.pstrb);
}

void Transactor::run_cycle() {
  rtl().settle();
  driven_.pready = pready_ != 0;
  checker_.check_cycle(driven_);
  if (driven_.psel && driven_.penable && driven_.pready) answer_ = {prdata_, pslverr_ != 0};
  rtl().clock_edge();
}

void Transactor::reset_bus() {
  drive({});
  checker_.reset();
}

Transactor::Answer Transactor::exchange(const WordRequest& request) {
  // A stall is a write to another completer, which shares every signal but psel.
  while (stalls_()) {
    for (const bool penable : {false, true}) {
      drive({false, penable, true, (request.address ^ 0x54) & ~3U, ~request.data, 0xf});
      clock();
    }
  }
  Pins pins{.psel = true,
            .pwrite = request.writes,
            .paddr = request.address & ~3U,
            .pwdata = request.data,
            .pstrb = request.writes ? request.byte_enables : u8{0}};
  drive(pins);
  clock();
  pins.penable = true;
  drive(pins);
  answer_.reset();
  clock_until("has not raised pready", [this] { return answer_.has_value(); });
  drive({});
  return answer_.value_or(Answer());
}

}  // namespace pqvp::apb
