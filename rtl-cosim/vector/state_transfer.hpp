#pragma once

#include <functional>
#include <span>
#include <vector>

#include "models/common/offload.hpp"

namespace pqvp::vector {

// Reads and writes the state of RTL that lists no STATE, as a context switch would: with
// whole-register loads and stores, and CSR instructions. The words are those of the model's state.
class StateTransfer {
 public:
  // Runs an instruction on the RTL with `memory` at address 0, and returns its result.
  using Run = std::function<u32(const OffloadRequest&, std::span<u8> memory)>;

  StateTransfer(u32 register_bytes, Run run)
      : register_bytes_(register_bytes), run_(std::move(run)) {}

  std::vector<u32> save() const;
  void load(std::span<const u32> state) const;

 private:
  void move_registers(u32 instruction, std::span<u32> words) const;

  u32 register_bytes_;
  Run run_;
};

}  // namespace pqvp::vector
