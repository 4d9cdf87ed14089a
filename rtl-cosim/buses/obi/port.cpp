#include "rtl-cosim/buses/obi/port.hpp"

namespace pqvp::obi {

SubordinatePort::SubordinatePort(RtlInstance& rtl, const std::string& prefix)
    : pins_(rtl.group(prefix)), checker_(rtl.block(), port_name(prefix, "register")) {
  pins_.optional_wire("rready_i") = 1;
  checker_.check_reset(driven_, sample());
}

ManagerPort::ManagerPort(RtlInstance& rtl, const std::string& prefix, bool is_general)
    : pins_(rtl.group(prefix)),
      rdata_(is_general ? pins_.require_data("rdata_i") : pins_.require("rdata_i", {32})),
      rready_(is_general ? pins_.optional_wire("rready_o", true) : kHigh),
      checker_(rtl.block(), port_name(prefix, "DMA"), rdata_.width() / 8) {
  // A port that only reads needs neither of the two.
  if (wdata_.exists()) pins_.require("we_o");
  if (pins_.optional("we_o").exists()) pins_.require("wdata_o", {rdata_.width()});
  checker_.check_reset(sample(), driven());
}

}  // namespace pqvp::obi
