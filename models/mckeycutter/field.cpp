#include "models/mckeycutter/field.hpp"

namespace pqvp::mckeycutter {

const Field& Field::of(u32 m) {
  static const Field narrow(12, 0x1009);
  static const Field wide(13, 0x201b);
  return m == 12 ? narrow : wide;
}

// The logarithms have base z + 1, because z does not generate the smaller field.
Field::Field(u32 m, u32 polynomial) : powers_(2U << m), logarithms_(1U << m) {
  const u32 order = (1U << m) - 1;
  u32 power = 1;
  for (u32 exponent = 0; exponent < order; ++exponent) {
    powers_[exponent] = powers_[exponent + order] = static_cast<u16>(power);
    logarithms_[power] = static_cast<u16>(exponent);
    power ^= power << 1;
    if (power > order) power ^= polynomial;
  }
}

}  // namespace pqvp::mckeycutter
