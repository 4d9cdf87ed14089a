#include "models/cache/compute.hpp"

#include <array>
#include <cstring>
#include <functional>

namespace pqvp::cache {
namespace {

template <class Value>
Value load(const u8* place) {
  Value value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

// Works on 16 bytes at a time: that is the smallest line, and one SIMD instruction on the host.
template <class Function>
void combine(const Command& command, const RamView& ram, u32 second, Function function) {
  using Piece = std::array<u64, 2>;
  const u8* const a = ram.at(command.a);
  const u8* const b = ram.at(second);
  u8* const d = ram.at(command.d);
  const std::size_t bytes = std::size_t{command.lines} * command.line_size;
  for (std::size_t at = 0; at < bytes; at += sizeof(Piece)) {
    const auto x = load<Piece>(a + at);
    const auto y = load<Piece>(b + at);
    const Piece result = {function(x[0], y[0]), function(x[1], y[1])};
    std::memcpy(d + at, &result, sizeof result);
  }
}

// 64 elements of a bit array: word k holds bit k of each. There is room for a whole product.
using Slice = std::array<u64, 2 * std::size_t{CACHE_MAX_BITS}>;

class Planes {
 public:
  Planes(const Command& command, const RamView& ram)
      : ram_(ram),
        width_(command.format.width),
        stride_(command.plane_stride * command.line_size) {}

  Slice read(u32 address) const {
    Slice slice{};
    for (u32 k = 0; k < width_; ++k) slice[k] = load<u64>(ram_.at(address + k * stride_));
    return slice;
  }
  void write(u32 address, const Slice& slice) const {
    for (u32 k = 0; k < width_; ++k) std::memcpy(ram_.at(address + k * stride_), &slice[k], 8);
  }

 private:
  const RamView& ram_;
  u32 width_;
  u32 stride_;
};

// Adds `term`, shifted left, to those elements of `sum` that `chosen` picks.
void accumulate(Slice& sum, const Slice& term, u32 shift, u64 chosen, u32 width) {
  u64 carry = 0;
  for (u32 k = shift; k < width; ++k) {
    const u64 bit = term[k - shift] & chosen;
    const u64 half_sum = sum[k] ^ bit;
    const u64 carry_out = (sum[k] & bit) | (half_sum & carry);
    sum[k] = half_sum ^ carry;
    carry = carry_out;
  }
}

Slice field_product(const Slice& a, const Slice& b, const ArrayFormat& format) {
  const u32 width = format.width;
  Slice product{};
  for (u32 i = 0; i < width; ++i) {
    for (u32 j = 0; j < width; ++j) product[i + j] ^= a[i] & b[j];
  }
  for (u32 top = 2 * width - 2; top >= width; --top) {
    for (u32 k = 0; k < width; ++k) {
      if (bits(format.polynomial, k, k) != 0) product[top - width + k] ^= product[top];
    }
  }
  return product;
}

Slice arithmetic(const Command& command, const Slice& a, const Slice& b) {
  const u32 width = command.format.width;
  if (command.operation == Operation::FieldMultiply) return field_product(a, b, command.format);
  Slice result{};
  if (command.operation == Operation::Add) {
    result = a;
    accumulate(result, b, 0, ~u64{0}, width);
  } else {
    for (u32 j = 0; j < width; ++j) accumulate(result, a, j, b[j], width);
  }
  return result;
}

Slice gather(const u8* numbers, u32 number_bytes, u32 width) {
  Slice slice{};
  for (u32 element = 0; element < 64; ++element, numbers += number_bytes) {
    for (u32 k = 0; k < width; ++k) slice[k] |= u64{numbers[k / 8] >> k % 8 & 1U} << element;
  }
  return slice;
}

void scatter(const Slice& slice, u8* numbers, u32 number_bytes, u32 width) {
  for (u32 element = 0; element < 64; ++element, numbers += number_bytes) {
    u32 number = 0;
    for (u32 k = 0; k < width; ++k) number |= static_cast<u32>(slice[k] >> element & 1) << k;
    std::memcpy(numbers, &number, number_bytes);
  }
}

void compute_on_planes(const Command& command, const RamView& ram) {
  const Planes planes(command, ram);
  const u32 width = command.format.width;
  const u32 container = command.container_bits();
  for (u32 at = 0; at < command.lines * command.line_size; at += sizeof(u64)) {
    if (command.operation == Operation::ToPlanes) {
      planes.write(command.d + at,
                   gather(ram.at(command.a + at * container), container / 8, width));
    } else if (command.operation == Operation::FromPlanes) {
      scatter(planes.read(command.a + at), ram.at(command.d + at * container), container / 8,
              width);
    } else {
      planes.write(command.d + at,
                   arithmetic(command, planes.read(command.a + at), planes.read(command.b + at)));
    }
  }
}

}  // namespace

u32 compute(const Command& command, const RamView& ram) {
  const std::size_t bytes = std::size_t{command.lines} * command.line_size;
  switch (command.operation) {
    case Operation::Compare:
      return std::memcmp(ram.at(command.a), ram.at(command.b), bytes) != 0 ? 1 : 0;
    case Operation::Copy: std::memmove(ram.at(command.d), ram.at(command.a), bytes); break;
    case Operation::Set: std::memset(ram.at(command.d), command.a != 0 ? 0xff : 0, bytes); break;
    case Operation::And: combine(command, ram, command.b, std::bit_and{}); break;
    case Operation::Or: combine(command, ram, command.b, std::bit_or{}); break;
    case Operation::Xor: combine(command, ram, command.b, std::bit_xor{}); break;
    case Operation::Not: combine(command, ram, command.a, [](u64 x, u64) { return ~x; }); break;
    default: compute_on_planes(command, ram);
  }
  return 0;
}

}  // namespace pqvp::cache
