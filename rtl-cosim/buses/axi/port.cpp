#include "rtl-cosim/buses/axi/port.hpp"

#include <bit>

namespace pqvp::axi {

// Looks for the signals of each channel, with AXI's defaults for those that may be left out.
class Port::Finder {
 public:
  Finder(PortGroup pins, Role port_role) : role(port_role), pins_(std::move(pins)) {}

  std::string name() const {
    return port_name(pins_.prefix, role == Role::LiteSubordinate ? "register" : "DMA");
  }
  u32 data_bytes() const {
    if (role == Role::LiteSubordinate) return 4;
    return pins_.require_data(has("ar") ? backward("rdata") : forward("wdata")).width() / 8;
  }

  AddressWires address(const std::string& channel) const {
    const Signal protection = pins_.optional(forward(channel + "prot"), {3});
    if (role == Role::LiteSubordinate) protection.set(kPrivilegedData);
    return {needed(channel, forward(channel + "valid")).as<u8>(),
            needed(channel, backward(channel + "ready")).as<u8>(),
            needed(channel, forward(channel + "addr"), {1, 64}),
            of_axi4(forward(channel + "id"), {1, 64}, 0),
            of_axi4(forward(channel + "len"), {1, 8}, 0),
            of_axi4(forward(channel + "size"), {3}, std::countr_zero(data_bytes())),
            of_axi4(forward(channel + "burst"), {2}, static_cast<u64>(Burst::Increment))};
  }
  DataWires write_data() const {
    const bool has_bursts = of_axi4(forward("awlen"), {1, 8}, 0).exists();
    return {needed("aw", forward("wvalid")).as<u8>(), needed("aw", backward("wready")).as<u8>(),
            needed("aw", forward("wdata"), {8 * data_bytes()}),
            pins_.optional(forward("wstrb"), {data_bytes()}, ~u64{0}),
            has_bursts ? pins_.require(forward("wlast")) : of_axi4(forward("wlast"), {}, 1)};
  }
  ResponseWires response(const std::string& channel) const {
    const std::string request = channel == "b" ? "aw" : "ar";
    const bool has_id = of_axi4(backward(channel + "id"), {1, 64}, 0).exists();
    const unsigned id_width = of_axi4(forward(request + "id"), {1, 64}, 0).width();
    return {needed(request, backward(channel + "valid")).as<u8>(),
            needed(request, forward(channel + "ready")).as<u8>(),
            pins_.optional(backward(channel + "resp"), {2}),
            has_id ? pins_.require(backward(channel + "id"), {id_width, 64}) : absent({64}, 0),
            channel == "r" ? needed(request, backward("rdata"), {8 * data_bytes()}) : absent({}, 0),
            channel == "r" ? of_axi4(backward("rlast"), {}, 1) : absent({}, 1)};
  }

  Role role;

 private:
  // A signal from the manager, and one to it.
  std::string forward(const std::string& name) const {
    return name + (role == Role::LiteSubordinate ? "_i" : "_o");
  }
  std::string backward(const std::string& name) const {
    return name + (role == Role::LiteSubordinate ? "_o" : "_i");
  }
  bool has(const std::string& channel) const {
    return pins_.optional(forward(channel + "valid")).exists();
  }
  // A manager that only reads, or only writes, may leave the other channels out.
  Signal needed(const std::string& channel, const std::string& name, Widths widths = {}) const {
    const bool is_left_out =
        role != Role::LiteSubordinate && !has(channel) && has(channel == "aw" ? "ar" : "aw");
    return is_left_out ? absent(widths, 0) : pins_.require(name, widths);
  }
  Signal of_axi4(const std::string& name, Widths widths, u64 if_absent) const {
    return role == Role::Manager ? pins_.optional(name, widths, if_absent)
                                 : absent(widths, if_absent);
  }
  Signal absent(Widths widths, u64 value) const {
    return pins_.ports.stand_in(widths.least, value);
  }

  PortGroup pins_;
};

Port::Port(RtlInstance& rtl, const std::string& prefix, Role role)
    : Port(Finder(rtl.group(prefix), role), rtl) {}

Port::Port(const Finder& finder, const RtlInstance& rtl)
    : role_(finder.role),
      data_bytes_(finder.data_bytes()),
      checker_(rtl.block(), finder.name(), data_bytes_),
      aw(finder.address("aw")),
      w(finder.write_data()),
      b(finder.response("b")),
      ar(finder.address("ar")),
      r(finder.response("r")) {
  checker_.check_reset(sample());
}

Pins Port::sample() const {
  const auto address = [](const AddressWires& wires) {
    return Channel<Address>{
        wires.valid != 0,
        wires.ready != 0,
        {wires.address.get(), wires.id.get(), static_cast<u32>(wires.length.get()) + 1,
         static_cast<u8>(wires.size.get()), static_cast<Burst>(wires.burst.get())}};
  };
  const auto response = [](const ResponseWires& wires) {
    return Channel<Response>{wires.valid != 0,
                             wires.ready != 0,
                             {static_cast<u8>(wires.code.get()), wires.id.get(),
                              wires.data.digest(), wires.last.get() != 0}};
  };
  return {address(aw),
          {w.valid != 0, w.ready != 0, {w.data.digest(), w.strobes.get(), w.last.get() != 0}},
          response(b),
          address(ar),
          response(r)};
}

const Pins* Port::sample_and_check() {
  sampled_ = sample();
  checker_.check_cycle(sampled_);
  return &sampled_;
}

void Port::reset() {
  if (role_ == Role::LiteSubordinate) {
    aw.valid = w.valid = ar.valid = 0;
  } else {
    b.valid = r.valid = 0;
  }
  checker_.reset();
}

}  // namespace pqvp::axi
