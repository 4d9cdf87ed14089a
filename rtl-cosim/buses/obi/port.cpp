#include "rtl-cosim/buses/obi/port.hpp"

namespace pqvp::obi {

SubordinatePort::SubordinatePort(RtlInstance& rtl, const std::string& name)
    : checker_(rtl.block(), name),
      req_(rtl.input<u8, 1>(name + "_req_i")),
      addr_(rtl.input<u32>(name + "_addr_i")),
      we_(rtl.input<u8, 1>(name + "_we_i")),
      be_(rtl.input<u8, kWordBytes>(name + "_be_i")),
      wdata_(rtl.input<u32>(name + "_wdata_i")),
      gnt_(rtl.output<u8, 1>(name + "_gnt_o")),
      rvalid_(rtl.output<u8, 1>(name + "_rvalid_o")),
      rdata_(rtl.output<u32>(name + "_rdata_o")) {
  checker_.check_reset(driven_, sample());
}

ManagerPort::ManagerPort(RtlInstance& rtl, const std::string& name)
    : checker_(rtl.block(), name),
      req_(rtl.output<u8, 1>(name + "_req_o")),
      addr_(rtl.output<u32>(name + "_addr_o")),
      we_(rtl.output<u8, 1>(name + "_we_o")),
      be_(rtl.output<u8, kWordBytes>(name + "_be_o")),
      wdata_(rtl.output<u32>(name + "_wdata_o")),
      gnt_(rtl.input<u8, 1>(name + "_gnt_i")),
      rvalid_(rtl.input<u8, 1>(name + "_rvalid_i")),
      rdata_(rtl.input<u32>(name + "_rdata_i")) {
  checker_.check_reset(sample(), driven());
}

}  // namespace pqvp::obi
