#pragma once

#include "models/common/registers.hpp"
#include "models/plugin/simple_model.hpp"

namespace pqvp {

// For BlockType::disassemble: "NAME rd, rs1, rs2".
inline std::string r_type(std::string name, u32 instruction) {
  for (const unsigned field : {7, 15, 20}) {
    name.append(field == 7 ? " " : ", ")
        .append(kRegisterNames[bits(instruction, field + 4, field)]);
  }
  return name;
}

// A base for the model of a block on CV-X-IF.
class Coprocessor : public SimpleModel, private OffloadTarget, private Worker {
 public:
  using SimpleModel::SimpleModel;

  OffloadTarget* offload_target() final { return this; }
  // DMA needs the cycle, and the same port as the block's RTL gets.
  Worker* worker() final { return has_dma() ? this : nullptr; }

 protected:
  // Runs an instruction with one of the block's opcodes. Returning {} rejects it.
  virtual OffloadResponse execute(u32 instruction, u32 rs1, u32 rs2, u32 rs3) = 0;

  // The answers for an instruction that writes rd, and for one that does not. One cycle is as quick
  // as an addition. The time of any DMA comes on top.
  static OffloadResponse result(u32 value, u64 cycles = 1) { return {true, true, value, cycles}; }
  static OffloadResponse done(u64 cycles = 1) { return {true, false, 0, cycles}; }

 private:
  OffloadResponse offload(const OffloadRequest& request) final {
    const auto [rs1, rs2, rs3] = request.operands;
    const u64 start = now_;
    OffloadResponse response = execute(request.instruction, rs1, rs2, rs3);
    response.cycles += now_ - start;
    return response;
  }
  bool ignores_time() const final { return !has_dma(); }
  u64 next_event() const final { return kNever; }
  void advance(u64 cycle) final { now_ = cycle + 1; }  // DMA starts in the cycle after the issue.
};

}  // namespace pqvp
