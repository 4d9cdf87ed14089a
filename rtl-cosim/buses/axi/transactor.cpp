#include "rtl-cosim/buses/axi/transactor.hpp"

namespace pqvp::axi {
namespace {

constexpr u32 kStallStream = 99;

}  // namespace

Transactor::Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& prefix,
                       CosimOptions options)
    : MappedTransactor(std::move(rtl), std::move(options)),
      port_(this->rtl(), prefix, Port::Role::LiteSubordinate),
      stalls_(this->rtl().stalls(kStallStream)) {}

// Each channel stalls by itself, and carries wrong values until it is valid.
void Transactor::drive(const WordRequest& request) {
  const Port::AddressWires& address = request.writes ? port_.aw : port_.ar;
  if (due_.address && address.valid == 0) {
    address.valid = !stalls_();
    address.address.set((request.address & ~3U) ^ (address.valid != 0 ? 0 : 0x54));
  }
  if (due_.data && port_.w.valid == 0) {
    port_.w.valid = !stalls_();
    port_.w.data.set(port_.w.valid != 0 ? request.data : ~request.data);
    port_.w.strobes.set(request.byte_enables);
  }
  port_.b.ready = port_.r.ready = !stalls_();
}

void Transactor::run_cycle() {
  rtl().settle();
  const Pins* const pins = port_.check_cycle();
  rtl().clock_edge();
  if (pins == nullptr) return;
  if (pins->aw.transfers() || pins->ar.transfers()) {
    due_.address = false;
    port_.aw.valid = port_.ar.valid = 0;
  }
  if (pins->w.transfers()) {
    due_.data = false;
    port_.w.valid = 0;
  }
  for (const Channel<Response>* const response : {&pins->b, &pins->r}) {
    if (!response->transfers()) continue;
    due_.response = false;
    answer_ = {response->payload.data, response->payload.code != kOkay};
  }
}

void Transactor::reset_bus() {
  port_.reset();
  due_ = {};
}

Transactor::Answer Transactor::exchange(const WordRequest& request) {
  due_ = {true, request.writes, true};
  const auto drive_until = [&](std::string_view complaint, auto is_done) {
    clock_until(complaint, [&] {
      if (!is_done()) drive(request);
      return is_done();
    });
  };
  drive_until("has not taken a request", [this] { return !due_.address && !due_.data; });
  drive_until("has not answered an access", [this] { return !due_.response; });
  return answer_;
}

}  // namespace pqvp::axi
