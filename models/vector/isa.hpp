#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "models/common/vector_encoding.hpp"
#include "models/vector/work.hpp"

namespace pqvp::vector {

// The fields that all vector instructions share.
struct Fields {
  explicit constexpr Fields(u32 word)
      : vd(bits(word, 11, 7)),
        funct3(bits(word, 14, 12)),
        vs1(bits(word, 19, 15)),
        vs2(bits(word, 24, 20)),
        is_masked(bits(word, 25, 25) == 0) {}

  // These apply only to computations, not to loads and stores.
  bool has_immediate() const { return funct3 == 3; }
  bool has_vs1() const { return funct3 < 3; }

  u32 vd;
  u32 funct3;
  u32 vs1;
  u32 vs2;
  bool is_masked;
};

// What a computation's operands are, and so its rules, its time and its assembly text.
enum class Shape : u8 {
  Single,
  Divide,
  Accumulate,
  Widen,
  WidenAccumulate,
  WideFirst,
  Narrow,
  Extend2,
  Extend4,
  Compare,
  CarryIn,
  CarryOut,
  Move,
  Reduce,
  WideReduce,
  MaskLogic,
  MaskToScalar,
  MaskPrefix,
  Iota,
  Index,
  ToScalar,
  FromScalar,
  SlideUp,
  SlideDown,
  Gather,
  Gather16,
  Compress,
  MoveRegisters,
};

struct Computation {
  std::string_view name;  // The full mnemonic if it has a dot; otherwise a suffix is added.
  u32 funct6;
  u32 forms;  // A bit for each funct3, and kUnsignedImmediate.
  Shape shape;
  Kernels kernels;
  // Further fields that the encoding fixes.
  u32 mask = 0;
  u32 match = 0;
};

inline constexpr u32 kUnsignedImmediate = 1 << 8;

std::span<const Computation> computations();
// Null unless it is a computation of Zve32x.
const Computation* find_computation(u32 instruction);

// A load or a store.
struct Transfer {
  enum class Mode : u8 { Unit, FirstFault, Mask, Whole, Strided, Unordered, Ordered };

  bool is_indexed() const { return mode >= Mode::Unordered; }

  Mode mode = Mode::Unit;
  bool stores = false;
  int width = 0;  // For an indexed access, the width of the indices.
  u32 fields = 1;
};

// Empty unless it is a load or store of Zve32x.
std::optional<Transfer> find_transfer(u32 instruction);

std::optional<std::string> disassemble(u32 instruction);

}  // namespace pqvp::vector
