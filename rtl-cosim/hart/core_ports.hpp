#pragma once

#include <optional>

#include "rtl-cosim/harness/rtl_instance.hpp"

// The groups of a core's ports that are plain wires; docs/reference/blocks/core-rtl.md gives their
// meaning.
namespace pqvp::hart {

// A group is optional, but if its first port exists then all of them must.
template <class Group>
std::optional<Group> find_ports(RtlInstance& rtl) {
  return rtl.has_port(Group::kFirst) ? std::optional(Group{rtl}) : std::nullopt;
}

struct InterruptPorts {
  static constexpr std::string_view kFirst = "irq_software_i";
  RtlInstance& rtl;
  u8& software = rtl.input<u8, 1>(kFirst);
  u8& timer = rtl.input<u8, 1>("irq_timer_i");
  u8& external = rtl.input<u8, 1>("irq_external_i");
};

struct FencePorts {
  static constexpr std::string_view kFirst = "fencei_req_o";
  RtlInstance& rtl;
  const u8& request = rtl.output<u8, 1>(kFirst);
  u8& acknowledge = rtl.input<u8, 1>("fencei_ack_i");
};

struct HostCallPorts {
  static constexpr std::string_view kFirst = "ebreak_req_o";
  RtlInstance& rtl;
  const u8& request = rtl.output<u8, 1>(kFirst);
  const u32& pc = rtl.output<u32>("ebreak_pc_o");
  u8& skip = rtl.input<u8, 1>("ebreak_skip_i");
  u32& result = rtl.input<u32>("ebreak_result_i");
};

struct HaltPorts {
  static constexpr std::string_view kFirst = "halt_req_i";
  RtlInstance& rtl;
  u8& request = rtl.input<u8, 1>(kFirst);
  const u8& halted = rtl.output<u8, 1>("halted_o");
};

struct RvfiOperands {
  static constexpr std::string_view kFirst = "rvfi_rs1_addr";
  RtlInstance& rtl;
  const u8& rs1 = rtl.output<u8, 5>(kFirst);
  const u8& rs2 = rtl.output<u8, 5>("rvfi_rs2_addr");
  const u32& rs1_value = rtl.output<u32>("rvfi_rs1_rdata");
  const u32& rs2_value = rtl.output<u32>("rvfi_rs2_rdata");
  const u32& address = rtl.output<u32>("rvfi_mem_addr");
  const u32& read_data = rtl.output<u32>("rvfi_mem_rdata");
  const u32& write_data = rtl.output<u32>("rvfi_mem_wdata");
  const u8& read_mask = rtl.output<u8, 4>("rvfi_mem_rmask");
  const u8& write_mask = rtl.output<u8, 4>("rvfi_mem_wmask");
};

struct RvfiCauses {
  static constexpr std::string_view kFirst = "rvfi_ext_cause";
  RtlInstance& rtl;
  const u8& cause = rtl.output<u8, 5>(kFirst);
  const u32& value = rtl.output<u32>("rvfi_ext_tval");
  const u8& interrupt = rtl.output<u8, 5>("rvfi_ext_irq");
};

struct RvfiMode {
  static constexpr std::string_view kFirst = "rvfi_mode";
  RtlInstance& rtl;
  const u8& privilege = rtl.output<u8, 2>(kFirst);
};

struct Rvfi {
  static constexpr std::string_view kFirst = "rvfi_valid";
  RtlInstance& rtl;
  const u8& valid = rtl.output<u8, 1>(kFirst);
  const u64& order = rtl.output<u64>("rvfi_order");
  const u32& instruction = rtl.output<u32>("rvfi_insn");
  const u8& traps = rtl.output<u8, 1>("rvfi_trap");
  const u8& starts_handler = rtl.output<u8, 1>("rvfi_intr");
  const u32& pc = rtl.output<u32>("rvfi_pc_rdata");
  const u32& next_pc = rtl.output<u32>("rvfi_pc_wdata");
  const u8& rd = rtl.output<u8, 5>("rvfi_rd_addr");
  const u32& rd_value = rtl.output<u32>("rvfi_rd_wdata");
  std::optional<RvfiOperands> operands = find_ports<RvfiOperands>(rtl);
  std::optional<RvfiCauses> causes = find_ports<RvfiCauses>(rtl);
  std::optional<RvfiMode> mode = find_ports<RvfiMode>(rtl);
};

}  // namespace pqvp::hart
