#pragma once

#include <string>
#include <string_view>

#include "models/core/isa/isa.hpp"

// The ISA strings of RISC-V's naming convention, as compilers take and print them.
namespace pqvp {

// What the setting core.isa holds.
struct Isa {
  static Isa from_setting(u64 value) {
    return {static_cast<core::Extensions>(value), static_cast<u32>(value >> 32)};
  }
  u64 as_setting() const { return extensions | u64{vector_bits} << 32; }
  bool operator==(const Isa&) const = default;

  core::Extensions extensions = 0;
  u32 vector_bits = 0;  // The least VLEN that it asks for, or 0 if it has no vector names.
};

// Throws InputError if the string is malformed, or names something that the core cannot have.
Isa parse_isa(std::string_view text);
// The shortest usual spelling.
std::string format_isa(const Isa& isa);

// The parts of RV32IMAC that code built for this string does without. It overlooks other names.
core::Extensions omissions_of(std::string_view text);

}  // namespace pqvp
