#include "tests/rtl-cosim/csram_oracle.hpp"

#include <pqvp/encodings/csram.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace pqvp::test {
namespace {

using Line = std::array<u8, kCsramLine>;

constexpr std::array<u32, 17> kOnLanes{0x10, 0x18, 0x19, 0x1a, 0x1b, 0x1c, 0x1d, 0x20, 0x21,
                                       0x30, 0x38, 0x39, 0x3a, 0x3b, 0x3c, 0x48, 0x49};
constexpr std::array<u32, 11> kOnLines{0xc0, 0xe2, 0xe3, 0x81, 0xc1, 0xe8,
                                       0xe9, 0xea, 0xeb, 0xec, 0xed};

struct Operation {
  u32 code = 0;
  u32 lane_bytes = 0;  // Zero for a whole line.
};

Operation operation_of(u32 opcode) {
  for (u32 step = 0; step < 3; ++step) {
    const u32 code = opcode - 0x40 * step;
    if (std::ranges::count(kOnLanes, code) != 0) return {code, 1U << step};
  }
  return {opcode, 0};
}

i64 signed_lane(const Line& line, u32 offset, u32 bytes) {
  u32 value = 0;
  std::memcpy(&value, &line[offset], bytes);
  return static_cast<i32>(sign_extend(value, 8 * bytes));
}

// The exact value, which the caller cuts to the lane.
i64 on_lane(u32 code, u32 width, i64 d, i64 a, i64 b, const CsramInstruction& instruction) {
  const i64 range = i64{1} << width;
  const bool greater = (b & 1) != 0;
  const bool less = (b & 2) != 0;
  const bool equal = (b & 4) != 0;
  const u32 shift = instruction.b;
  switch (code) {
    case 0x10: return instruction.word();
    case 0x18: return equal ? a : d;
    case 0x19: return greater || equal ? a : d;
    case 0x1a: return greater ? a : d;
    case 0x1b: return less || equal ? a : d;
    case 0x1c: return less ? a : d;
    case 0x1d: return greater || less ? a : d;
    case 0x20: return shift < width ? a * (i64{1} << shift) : 0;
    case 0x21: return shift < width ? (a + range) % range / (i64{1} << shift) : 0;
    case 0x30: return std::abs(a);
    case 0x38: return a + b;
    case 0x39: return a - b;
    case 0x3a: return a > b ? 1 : a < b ? 2 : 4;
    case 0x3b: return a * b;
    case 0x3c: return d + a * b;
    case 0x48: return std::clamp(a + b, -range / 2, range / 2 - 1);
    default: return std::clamp(a - b, -range / 2, range / 2 - 1);
  }
}

int on_byte(u32 code, const Line& a, const Line& b, u32 i) {
  switch (code) {
    case 0xc0: return a[i];
    case 0xe2: return ~a[i];
    case 0xe3: return a == Line{} ? 0 : 0xff;
    case 0x81: return a[i ^ 4];
    case 0xc1: return a[i ^ 8];
    case 0xe8: return a[i] & b[i];
    case 0xe9: return a[i] | b[i];
    case 0xea: return a[i] ^ b[i];
    case 0xeb: return ~(a[i] & b[i]);
    case 0xec: return ~(a[i] | b[i]);
    default: return ~(a[i] ^ b[i]);
  }
}

}  // namespace

const std::vector<u32>& CsramOracle::opcodes() {
  static const std::vector<u32> all = [] {
    std::vector<u32> found(kOnLines.begin(), kOnLines.end());
    for (const u32 code : kOnLanes) found.insert(found.end(), {code, code + 0x40, code + 0x80});
    return found;
  }();
  return all;
}

u32 CsramOracle::sources_of(u32 opcode) {
  const auto [code, lane_bytes] = operation_of(opcode);
  if (lane_bytes == 0) return code >= 0xe8 ? 2 : 1;
  if (code == 0x10) return 0;
  return code == 0x20 || code == 0x21 || code == 0x30 ? 1 : 2;
}

u32 CsramOracle::transfer(Access access, u32 address, std::span<u8> data) {
  if (address >= kCsramInstructions) {
    u32 word = 0;
    if (access == Access::Read || data.size() != sizeof word) return CSRAM_ERROR_NOT_A_WORD;
    std::memcpy(&word, data.data(), sizeof word);
    return execute(
        {bits(address, 25, 18), bits(address, 17, 2), bits(word, 15, 0), bits(word, 31, 16)});
  }
  const u32 offset = address - kCsramBase;
  if (offset >= memory.size()) return CSRAM_ERROR_ADDRESS;
  if (access == Access::Read) {
    std::copy_n(&memory[offset], data.size(), data.begin());
  } else {
    std::ranges::copy(data, &memory[offset]);
  }
  return CSRAM_ERROR_NONE;
}

u32 CsramOracle::execute(const CsramInstruction& instruction) {
  const std::size_t lines = memory.size() / kCsramLine;
  const u32 sources = sources_of(instruction.opcode);
  if (std::ranges::count(opcodes(), instruction.opcode) == 0) return CSRAM_ERROR_OPCODE;
  if (instruction.d >= lines) return CSRAM_ERROR_DESTINATION;
  if (sources >= 1 && instruction.a >= lines) return CSRAM_ERROR_FIRST_SOURCE;
  if (sources == 2 && instruction.b >= lines) return CSRAM_ERROR_SECOND_SOURCE;

  const auto line_at = [this](u32 index) {
    Line line;
    std::memcpy(line.data(), &memory[index * kCsramLine], kCsramLine);
    return line;
  };
  const Line d = line_at(instruction.d);
  const Line a = sources >= 1 ? line_at(instruction.a) : Line{};
  const Line b = sources == 2 ? line_at(instruction.b) : Line{};
  const auto [code, bytes] = operation_of(instruction.opcode);
  u8* result = &memory[instruction.d * kCsramLine];
  if (bytes == 0) {
    for (u32 i = 0; i < kCsramLine; ++i) result[i] = static_cast<u8>(on_byte(code, a, b, i));
    return CSRAM_ERROR_NONE;
  }
  for (u32 i = 0; i < kCsramLine; i += bytes) {
    const i64 lane = on_lane(code, 8 * bytes, signed_lane(d, i, bytes), signed_lane(a, i, bytes),
                             signed_lane(b, i, bytes), instruction);
    std::memcpy(result + i, &lane, bytes);
  }
  return CSRAM_ERROR_NONE;
}

}  // namespace pqvp::test
