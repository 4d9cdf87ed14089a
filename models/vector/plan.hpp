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

// The elements that an instruction writes.
struct Destination {
  // Where its tail starts: at vl, after one element, after the bytes of a mask of vl bits, or after
  // as many elements as vs1 selects.
  enum class Body : u8 { Length, One, MaskBytes, Selected };

  u32 first = 0;
  u32 registers = 0;  // In each field. None if it writes no elements, or only whole registers.
  u32 fields = 1;
  u32 element_bits = 8;
  Body body = Body::Length;
  bool has_inactive = false;  // Whether v0 leaves some of the body out.
};

Destination destination_of(u32 instruction, u32 vtype);

}  // namespace pqvp::vector
