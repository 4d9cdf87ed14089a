#include "rtl-cosim/hart/straps.hpp"

#include <fmt/format.h>

namespace pqvp::hart {
namespace {

template <unsigned Width>
void drive_strap(RtlInstance& rtl, std::string_view port, u32 value, std::string_view setting) {
  if (rtl.has_port(port)) {
    rtl.input<u8, Width>(port) = static_cast<u8>(value);
  } else if (value != 0 && rtl.has_port("isa_i")) {
    rtl.refuse(fmt::format("{} needs the port {} beside isa_i", setting, port));
  }
}

}  // namespace

void drive_straps(RtlInstance& rtl, const core::CsrFile& csrs) {
  drive_strap<5>(rtl, "isa_i", csrs.extensions() & core::kAllExtensions, "core.isa");
  drive_strap<5>(rtl, "omit_i", csrs.extensions() >> core::kOmissionShift,
                 "a core.isa without all of M, A and C");
  drive_strap<1>(rtl, "rs3_r4_i", (csrs.extensions() & core::kRs3AsInR4) != 0 ? 1 : 0,
                 "core.rs3_field = r4");
  drive_strap<5>(rtl, "pmp_regions_i", csrs.protection().pmp_regions, "core.pmp_regions");
  drive_strap<1>(rtl, "user_mode_i", csrs.protection().user_mode ? 1 : 0, "core.user_mode");
}

const u8* find_offload_mode(RtlInstance& rtl, core::Protection protection) {
  constexpr std::string_view kPort = "x_issue_mode_o";
  if (protection.pmp_regions == 0 || !protection.user_mode || !rtl.has_port("x_issue_valid_o")) {
    return nullptr;
  }
  if (!rtl.has_port(kPort)) {
    rtl.refuse(fmt::format(
        "core.user_mode with a PMP needs the port {}, or a task could get round the PMP through a "
        "coprocessor",
        kPort));
  }
  return &rtl.output<u8, 2>(kPort);
}

}  // namespace pqvp::hart
