#pragma once

#include "rtl-cosim/buses/cvxif/checker.hpp"
#include "rtl-cosim/buses/cvxif/pins.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

namespace pqvp::cvxif {

// The CV-X-IF pins of a Verilated coprocessor. Every cycle passes through the checker.
class Port {
 public:
  // Takes the RTL out of reset. Throws InputError, naming the port, if one does not fit.
  explicit Port(RtlInstance& rtl);

  // Runs one clock cycle, and returns the outputs as they stood before its closing edge.
  CoprocessorPins cycle(const CpuPins& cpu);
  // A faster cycle() for when the core offers nothing.
  void idle_cycle();
  void check_drained() const { checker_.check_drained(); }

 private:
  void drive(const CpuPins& cpu);
  CoprocessorPins sample() const;

  RtlInstance& rtl_;
  Checker checker_{rtl_.block()};
  bool idle_ = false;  // The pins are those of idle_cycle(), and the checker has seen them.

  u8& compressed_valid_ = rtl_.input<u8, 1>("x_compressed_valid_i");
  const u8& compressed_ready_ = rtl_.output<u8, 1>("x_compressed_ready_o");
  u16& compressed_instr_ = rtl_.input<u16>("x_compressed_instr_i");
  u8& compressed_hartid_ = rtl_.input<u8, 1>("x_compressed_hartid_i");
  const u32& compressed_expansion_ = rtl_.output<u32>("x_compressed_instr_o");
  const u8& compressed_accept_ = rtl_.output<u8, 1>("x_compressed_accept_o");

  u8& issue_valid_ = rtl_.input<u8, 1>("x_issue_valid_i");
  const u8& issue_ready_ = rtl_.output<u8, 1>("x_issue_ready_o");
  u32& issue_instr_ = rtl_.input<u32>("x_issue_instr_i");
  u8& issue_hartid_ = rtl_.input<u8, 1>("x_issue_hartid_i");
  u8& issue_id_ = rtl_.input<u8, kIdWidth>("x_issue_id_i");
  const u8& issue_accept_ = rtl_.output<u8, 1>("x_issue_accept_o");
  const u8& issue_writeback_ = rtl_.output<u8, 1>("x_issue_writeback_o");
  const u8& issue_register_read_ = rtl_.output<u8, kOperands>("x_issue_register_read_o");

  u8& register_valid_ = rtl_.input<u8, 1>("x_register_valid_i");
  const u8& register_ready_ = rtl_.output<u8, 1>("x_register_ready_o");
  u8& register_hartid_ = rtl_.input<u8, 1>("x_register_hartid_i");
  u8& register_id_ = rtl_.input<u8, kIdWidth>("x_register_id_i");
  u32& register_rs1_ = rtl_.input<u32>("x_register_rs1_i");
  u32& register_rs2_ = rtl_.input<u32>("x_register_rs2_i");
  u32& register_rs3_ = rtl_.input<u32>("x_register_rs3_i");
  u8& register_rs_valid_ = rtl_.input<u8, kOperands>("x_register_rs_valid_i");

  u8& commit_valid_ = rtl_.input<u8, 1>("x_commit_valid_i");
  u8& commit_hartid_ = rtl_.input<u8, 1>("x_commit_hartid_i");
  u8& commit_id_ = rtl_.input<u8, kIdWidth>("x_commit_id_i");
  u8& commit_kill_ = rtl_.input<u8, 1>("x_commit_kill_i");

  const u8& result_valid_ = rtl_.output<u8, 1>("x_result_valid_o");
  u8& result_ready_ = rtl_.input<u8, 1>("x_result_ready_i");
  const u8& result_hartid_ = rtl_.output<u8, 1>("x_result_hartid_o");
  const u8& result_id_ = rtl_.output<u8, kIdWidth>("x_result_id_o");
  const u32& result_data_ = rtl_.output<u32>("x_result_data_o");
  const u8& result_rd_ = rtl_.output<u8, 5>("x_result_rd_o");
  const u8& result_we_ = rtl_.output<u8, 1>("x_result_we_o");
};

}  // namespace pqvp::cvxif
