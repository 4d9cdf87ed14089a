#pragma once

#include <string_view>

#include "models/common/types.hpp"

// What the core must know about the vector unit's instructions.
namespace pqvp {

inline constexpr u32 kVectorOpcode = 0x57;
inline constexpr u32 kVectorLoadOpcode = 0x07;
inline constexpr u32 kVectorStoreOpcode = 0x27;

enum VectorCsr : u16 {
  kVstart = 0x008,
  kVxsat = 0x009,
  kVxrm = 0x00a,
  kVcsr = 0x00f,
  kVl = 0xc20,
  kVtype = 0xc21,
  kVlenb = 0xc22,
};

// Empty for any other CSR.
constexpr std::string_view vector_csr_name(u32 number) {
  switch (number) {
    case kVstart: return "vstart";
    case kVxsat: return "vxsat";
    case kVxrm: return "vxrm";
    case kVcsr: return "vcsr";
    case kVl: return "vl";
    case kVtype: return "vtype";
    case kVlenb: return "vlenb";
    default: return {};
  }
}

enum class VectorClass : u8 { None, Csr, Configuration, Computation, Load, Store };

constexpr VectorClass vector_class(u32 instruction) {
  constexpr u32 kSystemOpcode = 0x73;
  const u32 funct3 = bits(instruction, 14, 12);
  const bool has_vector_width = funct3 == 0 || funct3 >= 5;
  const u32 csr = bits(instruction, 31, 20);
  switch (bits(instruction, 6, 0)) {
    case kVectorOpcode: return funct3 == 7 ? VectorClass::Configuration : VectorClass::Computation;
    case kVectorLoadOpcode: return has_vector_width ? VectorClass::Load : VectorClass::None;
    case kVectorStoreOpcode: return has_vector_width ? VectorClass::Store : VectorClass::None;
    case kSystemOpcode:
      return funct3 % 4 != 0 && !vector_csr_name(csr).empty() ? VectorClass::Csr
                                                              : VectorClass::None;
    default: return VectorClass::None;
  }
}

constexpr bool is_vector_instruction(u32 instruction) {
  return vector_class(instruction) != VectorClass::None;
}

// For a vector instruction: whether its destination is a register of the core.
constexpr bool writes_scalar(u32 instruction) {
  constexpr u32 kScalarResults = 0x40002057;  // vmv.x.s, vcpop.m and vfirst.m
  const VectorClass kind = vector_class(instruction);
  return kind == VectorClass::Csr || kind == VectorClass::Configuration ||
         (instruction & 0xfc00707f) == kScalarResults;
}

}  // namespace pqvp
