#pragma once

#include "models/vector/isa.hpp"

namespace pqvp::vector {

// Everything that follows from an instruction and vtype, cached so that it is decoded only once.
struct Plan {
  Plan() = default;
  Plan(u32 instruction, u32 vtype);

  // Why it is rejected. Empty if it is not.
  std::string_view defect;
  bool needs_zero_start = false;

  // For a computation.
  const Computation* computation = nullptr;
  Kernel kernel = nullptr;
  bool reads_vs1 = false;
  u32 immediate = 0;
  int widest = 0;

  // For a transfer.
  Transfer transfer;
  int data_width = 0;
  u32 field_registers = 1;
};

}  // namespace pqvp::vector
