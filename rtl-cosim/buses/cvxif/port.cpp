#include "rtl-cosim/buses/cvxif/port.hpp"

namespace pqvp::cvxif {

Port::Port(RtlInstance& rtl, const std::string& prefix) : rtl_(rtl), pins_(rtl.group(prefix)) {
  checker_.check_reset(CpuPins{}, sample());
  rtl_.release_reset();
}

CoprocessorPins Port::cycle(const CpuPins& cpu) {
  idle_ = false;
  drive(cpu);
  rtl_.settle();
  return finish_cycle(cpu);
}

CoprocessorPins Port::finish_cycle(const CpuPins& cpu) {
  const CoprocessorPins coprocessor = sample();
  checker_.check_cycle(cpu, coprocessor);
  rtl_.clock_edge();
  return coprocessor;
}

void Port::idle_cycle() {
  static constexpr CpuPins kIdle{.result_ready = true};
  if (!idle_) {
    cycle(kIdle);
    idle_ = true;
    return;
  }
  repeat_cycle(kIdle);
}

void Port::drive(const CpuPins& cpu) {
  compressed_valid_ = cpu.compressed_valid;
  compressed_instr_ = cpu.compressed_instr;
  compressed_hartid_ = cpu.compressed_hartid;

  issue_valid_ = cpu.issue_valid;
  issue_instr_ = cpu.instr;
  issue_hartid_ = cpu.issue_tag.hartid;
  issue_id_ = cpu.issue_tag.id;

  register_valid_ = cpu.register_valid;
  register_hartid_ = cpu.register_tag.hartid;
  register_id_ = cpu.register_tag.id;
  register_rs1_ = cpu.rs[0];
  register_rs2_ = cpu.rs[1];
  register_rs3_.as<u32>() = cpu.rs[2];
  register_rs_valid_ = static_cast<u8>(bits(cpu.rs_valid, operands_ - 1, 0));

  commit_valid_ = cpu.commit_valid;
  commit_hartid_ = cpu.commit_tag.hartid;
  commit_id_ = cpu.commit_tag.id;
  commit_kill_ = cpu.commit_kill;

  result_ready_ = cpu.result_ready;
}

CoprocessorPins Port::sample() const {
  const bool exc = result_exc_.as<u8>() != 0;
  return {
      .compressed_ready = compressed_ready_ != 0,
      .compressed_instr = compressed_expansion_,
      .compressed_accept = compressed_accept_ != 0,
      .issue_ready = issue_ready_ != 0,
      .accept = issue_accept_ != 0,
      .writeback = issue_writeback_ != 0,
      .register_read = issue_register_read_,
      .register_ready = register_ready_ != 0,
      .result_valid = result_valid_ != 0,
      .result = {{result_hartid_, result_id_},
                 result_data_,
                 result_rd_,
                 result_we_ != 0,
                 exc,
                 exc ? result_exccode_ : u8{0},
                 exc ? result_tval_ : 0},
  };
}

}  // namespace pqvp::cvxif
