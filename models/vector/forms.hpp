#pragma once

#include <string>
#include <vector>

#include "models/common/block_type.hpp"

namespace pqvp::vector {

// A mnemonic of Zve32x, and the encodings that have it. Segments of any length share one.
struct Form {
  std::string name;
  std::vector<Opcode> encodings;
};

// The computations come first, then the loads and stores.
const std::vector<Form>& forms();
// Empty unless it is a vector instruction.
std::string form_name(u32 instruction);

}  // namespace pqvp::vector
