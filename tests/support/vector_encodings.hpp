#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pqvp::test {

// A word under a vector opcode, and what GNU objdump makes of it.
struct VectorEncoding {
  std::uint32_t word = 0;
  std::string mnemonic;
  std::string operands;  // Without spaces.

  bool is_zve32x() const;
};

// Every value of the fields that choose an instruction, reserved ones too, with seeded registers.
std::vector<VectorEncoding> vector_encodings();

}  // namespace pqvp::test
