#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/verification/dice.hpp"

namespace pqvp::test {

// One instruction under test. It starts from fresh registers and memory, so a fault shows in its
// own record and no other. Scalar results go to a0, and a1 to a3 are free.
struct VectorCase {
  std::string setup;
  std::string instruction;
  int data_width = 8;  // The registers hold edge values of this many bits.
  bool stores = false;
  // It reads one register at two widths, or moves whole registers while vill is set. QEMU 7 runs
  // these as we do, and QEMU 10 traps.
  bool may_trap = false;
};

// What the program writes to its standard output after each case.
struct VectorRecord {
  std::uint32_t cause, result, vtype, vl, vstart, vcsr, registers_digest, memory_digest;

  bool operator==(const VectorRecord&) const = default;
  std::string text() const;
};

// The cases run this often, on other data each time.
inline constexpr int kVectorRounds = 2;

// A case may access this many bytes on either side of the label `arena`.
constexpr int vector_reach(int vlen) { return 4 * vlen; }

// The tables `offsets8`, `offsets16` and `offsets32` fill eight registers with this plus up to 255,
// so that the top bit is set in some. `masks` has registers from all zeros to all ones.
constexpr std::uint32_t vector_offset_bias(int width) {
  return width == 8 ? 0 : width == 16 ? 0x7f80 : 0xffffff80;
}
inline constexpr int kVectorMasks = 5;

// A random element, biased towards the edge values of this width and of half of it.
std::uint32_t vector_element(Dice& dice, int width);

// For GuestProgram::assembly.
std::string vector_program(const std::vector<VectorCase>& cases, int vlen, Dice& dice);

}  // namespace pqvp::test
