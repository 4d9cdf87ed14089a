#include "tests/rtl-cosim/cache_oracle.hpp"

#include <pqvp/encodings/cache.h>

#include <algorithm>
#include <cstring>

namespace pqvp::test {
namespace {

constexpr OffloadResponse kRejected{};
constexpr OffloadResponse kDone{.accepted = true};

OffloadResponse answer(u32 value) { return {.accepted = true, .writes_rd = true, .result = value}; }

}  // namespace

OffloadResponse CacheOracle::execute(const OffloadRequest& request) {
  const u32 word = request.instruction;
  const u32 n = 32 * bits(word, 26, 25) + bits(word, 11, 7) + 1;
  const auto [a, b, d] = request.operands;
  switch (bits(word, 6, 0)) {
    case CACHE_OPCODE_LINES: return on_lines(bits(word, 14, 12), a, b, d, n);
    case CACHE_OPCODE_ARRAYS: return on_arrays(bits(word, 14, 12), a, b, d, n);
    default: return kRejected;
  }
}

OffloadResponse CacheOracle::on_lines(u32 operation, u32 a, u32 b, u32 d, u32 n) {
  if (operation == CACHE_CINFO) return describe(a);
  if (operation == CACHE_CCMP) {
    if (d < 1 || d > CACHE_MAX_LINES || !in_ram({a, d}) || !in_ram({b, d})) return kRejected;
    return answer(std::memcmp(ram_.at(a), ram_.at(b), d * config_.line_size) != 0);
  }

  std::vector<Extent> sources{{a, n}, {b, n}};
  if (operation == CACHE_CCPY || operation == CACHE_CNOT) sources.pop_back();
  if (operation == CACHE_CSET) sources.clear();
  if (!allowed({d, n}, sources, true)) return kRejected;
  for (u32 i = 0; i < n * config_.line_size; ++i) {
    u8& byte = *ram_.at(d + i);
    switch (operation) {
      case CACHE_CCPY: byte = *ram_.at(a + i); break;
      case CACHE_CAND: byte = *ram_.at(a + i) & *ram_.at(b + i); break;
      case CACHE_COR: byte = *ram_.at(a + i) | *ram_.at(b + i); break;
      case CACHE_CXOR: byte = *ram_.at(a + i) ^ *ram_.at(b + i); break;
      case CACHE_CNOT: byte = static_cast<u8>(~*ram_.at(a + i)); break;
      default: byte = a == 0 ? 0 : 0xff;
    }
  }
  return kDone;
}

OffloadResponse CacheOracle::describe(u32 question) const {
  switch (question) {
    case CACHE_INFO_LINE_BYTES: return answer(config_.line_size);
    case CACHE_INFO_ROW_LINES: return answer(config_.row_lines());
    case CACHE_INFO_CACHE_BYTES: return answer(config_.lines() * config_.line_size);
    case CACHE_INFO_ARRAY_BITS: return answer(m_);
    case CACHE_INFO_POLYNOMIAL: return answer(polynomial_);
    default: return kRejected;
  }
}

OffloadResponse CacheOracle::on_arrays(u32 operation, u32 a, u32 b, u32 d, u32 n) {
  const u32 planes = (m_ - 1) * stride(n) + n;
  const u32 numbers = n * number_bits();
  const u32 number_bytes = number_bits() / 8;
  const u32 elements = n * config_.line_size * 8;
  switch (operation) {
    case CACHE_BA_CONFIG:
      if (a < 1 || a > CACHE_MAX_BITS) return kRejected;
      m_ = a;
      polynomial_ = b;
      return kDone;
    case CACHE_BA_ADD:
    case CACHE_BA_MUL:
    case CACHE_BA_GFMUL:
      if (operation == CACHE_BA_GFMUL && polynomial_ % 2 == 0) return kRejected;
      if (!allowed({d, planes}, {{a, planes}, {b, planes}}, operation == CACHE_BA_ADD)) {
        return kRejected;
      }
      for (u32 i = 0; i < elements; ++i) {
        const u32 x = element(a, n, i);
        const u32 y = element(b, n, i);
        set_element(d, n, i,
                    operation == CACHE_BA_ADD   ? x + y
                    : operation == CACHE_BA_MUL ? x * y
                                                : field_product(x, y));
      }
      return kDone;
    case CACHE_TO_PLANES:
      if (!allowed({d, planes}, {{a, numbers}}, false)) return kRejected;
      for (u32 i = 0; i < elements; ++i) {
        u32 number = 0;
        std::memcpy(&number, ram_.at(a + i * number_bytes), number_bytes);
        set_element(d, n, i, number);
      }
      return kDone;
    case CACHE_FROM_PLANES:
      if (!allowed({d, numbers}, {{a, planes}}, false)) return kRejected;
      for (u32 i = 0; i < elements; ++i) {
        const u32 number = element(a, n, i);
        std::memcpy(ram_.at(d + i * number_bytes), &number, number_bytes);
      }
      return kDone;
    default: return kRejected;
  }
}

bool CacheOracle::in_ram(Extent extent) const {
  return extent.address % config_.line_size == 0 &&
         ram_.contains(extent.address, extent.lines * config_.line_size);
}

bool CacheOracle::allowed(Extent destination, const std::vector<Extent>& sources,
                          bool may_be_same) const {
  const auto end = [this](Extent extent) {
    return u64{extent.address} + extent.lines * config_.line_size;
  };
  return in_ram(destination) && std::ranges::all_of(sources, [&](Extent source) {
           return in_ram(source) &&
                  (end(source) <= destination.address || end(destination) <= source.address ||
                   (may_be_same && source.address == destination.address));
         });
}

u32 CacheOracle::stride(u32 n) const {
  const u32 row = config_.row_lines();
  return (n + row - 1) / row * row;
}

u32 CacheOracle::element(u32 array, u32 n, u32 i) const {
  const u32 plane_bytes = stride(n) * config_.line_size;
  u32 value = 0;
  for (u32 k = 0; k < m_; ++k) {
    value |= bits(*ram_.at(array + k * plane_bytes + i / 8), i % 8, i % 8) << k;
  }
  return value;
}

void CacheOracle::set_element(u32 array, u32 n, u32 i, u32 value) {
  const u32 plane_bytes = stride(n) * config_.line_size;
  for (u32 k = 0; k < m_; ++k) {
    u8& byte = *ram_.at(array + k * plane_bytes + i / 8);
    byte = static_cast<u8>((byte & ~(1U << i % 8)) | bits(value, k, k) << i % 8);
  }
}

// The whole carry-less product, then long division.
u32 CacheOracle::field_product(u32 a, u32 b) const {
  u64 product = 0;
  for (u32 k = 0; k < m_; ++k) product ^= u64{a} * bits(b, k, k) << k;
  const u64 modulus = u64{1} << m_ | bits(polynomial_, m_ - 1, 0);
  for (u32 k = m_; k-- > 0;) product ^= modulus * (product >> (m_ + k) & 1) << k;
  return static_cast<u32>(product);
}

}  // namespace pqvp::test
