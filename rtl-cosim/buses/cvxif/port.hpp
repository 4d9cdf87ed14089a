#pragma once

#include <optional>

#include "rtl-cosim/buses/cvxif/checker.hpp"
#include "rtl-cosim/buses/cvxif/pins.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

namespace pqvp::cvxif {

inline OffloadResponse response_to(const Result& result, u64 cycles = 0) {
  return {.accepted = true,
          .writes_rd = result.we,
          .result = result.we ? result.data : 0,
          .cycles = cycles,
          .traps = result.exc,
          .cause = result.exccode,
          .trap_value = result.tval};
}

inline std::string_view complaint_of_hang(bool has_issued) {
  return has_issued ? "it accepted the instruction but has given no result"
                    : "it has neither accepted nor rejected the instruction";
}

// The CV-X-IF pins of a Verilated coprocessor. Every cycle passes through the checker.
class Port {
 public:
  // Takes the RTL out of reset. Throws InputError, naming the port, if one does not fit.
  explicit Port(RtlInstance& rtl, const std::string& prefix = "x_");

  // Runs one clock cycle, and returns the outputs as they stood before its closing edge.
  CoprocessorPins cycle(const CpuPins& cpu);
  // A faster cycle() for when `cpu` is what it was in the last one: ready for a result, and with no
  // valid high.
  std::optional<Result> repeat_cycle(const CpuPins& cpu) {
    rtl_.settle();
    if (result_valid_ != 0) return finish_cycle(cpu).result;
    rtl_.clock_edge();
    return std::nullopt;
  }
  // A cycle in which the core offers nothing.
  void idle_cycle();
  void check_drained() const { checker_.check_drained(); }
  // How many different ids the RTL can tell apart, up to the number that pqvp uses.
  unsigned ids() const { return std::min(kIds, 1U << id_width_); }
  unsigned id_width() const { return id_width_; }
  bool has_hartid() const { return pins_.has("issue_hartid_i") && pins_.has("result_hartid_o"); }
  bool has_compressed_channel() const { return pins_.has("compressed_ready_o"); }

 private:
  void drive(const CpuPins& cpu);
  CoprocessorPins finish_cycle(const CpuPins& cpu);
  CoprocessorPins sample() const;
  u32& word(std::string_view name) const { return pins_.require(name, {32}).as<u32>(); }
  u8& id(std::string_view name) const { return pins_.require(name, {id_width_}).as<u8>(); }
  u8& hartid(std::string_view name) const { return pins_.optional(name, {1, 8}).as<u8>(); }
  Signal operand_flags(std::string_view name) const {
    return pins_.require(name, {operands_, kOperands});
  }
  Signal sideband(std::string_view name, unsigned width) const {
    return result_exc_.exists() ? pins_.require(name, {width}) : pins_.ports.stand_in(width, 0);
  }

  RtlInstance& rtl_;
  PortGroup pins_;
  Checker checker_{rtl_.block()};
  bool idle_ = false;  // The pins are those of idle_cycle(), and the checker has seen them.

  // The compressed channel, the hart ids and rs3 are optional.
  u8& compressed_valid_ = pins_.optional_wire("compressed_valid_i");
  const u8& compressed_ready_ = pins_.optional_wire("compressed_ready_o");
  u16& compressed_instr_ = pins_.optional("compressed_instr_i", {16}).as<u16>();
  u8& compressed_hartid_ = hartid("compressed_hartid_i");
  const u32& compressed_expansion_ = pins_.optional("compressed_instr_o", {32}).as<u32>();
  const u8& compressed_accept_ = pins_.optional_wire("compressed_accept_o");

  u8& issue_valid_ = pins_.wire("issue_valid_i");
  const u8& issue_ready_ = pins_.wire("issue_ready_o");
  u32& issue_instr_ = word("issue_instr_i");
  u8& issue_hartid_ = hartid("issue_hartid_i");
  unsigned id_width_ = pins_.require("issue_id_i", {3, 8}).width();
  u8& issue_id_ = id("issue_id_i");
  const u8& issue_accept_ = pins_.wire("issue_accept_o");
  const u8& issue_writeback_ = pins_.wire("issue_writeback_o");
  Signal register_rs3_ = pins_.optional("register_rs3_i", {32});
  unsigned operands_ = register_rs3_.exists() ? kOperands : kOperands - 1;
  const u8& issue_register_read_ = operand_flags("issue_register_read_o").as<u8>();

  u8& register_valid_ = pins_.wire("register_valid_i");
  const u8& register_ready_ = pins_.wire("register_ready_o");
  u8& register_hartid_ = hartid("register_hartid_i");
  u8& register_id_ = id("register_id_i");
  u32& register_rs1_ = word("register_rs1_i");
  u32& register_rs2_ = word("register_rs2_i");
  u8& register_rs_valid_ = operand_flags("register_rs_valid_i").as<u8>();

  u8& commit_valid_ = pins_.wire("commit_valid_i");
  u8& commit_hartid_ = hartid("commit_hartid_i");
  u8& commit_id_ = id("commit_id_i");
  u8& commit_kill_ = pins_.wire("commit_kill_i");

  const u8& result_valid_ = pins_.wire("result_valid_o");
  u8& result_ready_ = pins_.wire("result_ready_i");
  const u8& result_hartid_ = hartid("result_hartid_o");
  const u8& result_id_ = id("result_id_o");
  const u32& result_data_ = word("result_data_o");
  const u8& result_rd_ = pins_.require("result_rd_o", {5}).as<u8>();
  const u8& result_we_ = pins_.wire("result_we_o");
  // The sideband for exceptions is optional as a whole.
  Signal result_exc_ = pins_.optional("result_exc_o");
  const u8& result_exccode_ = sideband("result_exccode_o", kExceptionCodeWidth).as<u8>();
  const u32& result_tval_ = sideband("result_tval_o", 32).as<u32>();
};

}  // namespace pqvp::cvxif
