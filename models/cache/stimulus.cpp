#include <algorithm>
#include <array>

#include "models/cache/cache.hpp"
#include "models/verification/sequence.hpp"

namespace pqvp::cache {
namespace {

// Mostly small caches, which evict often and are quick to simulate.
Settings pick_geometry(Dice& dice) {
  const bool is_large = dice.one_in(8);
  const u64 line_size = is_large ? dice.pick({64, 128}) : dice.pick({16, 16, 16, 32});
  const u64 banks = dice.pick({1, 1, 2});
  const u64 shortest_transfer = line_size / 4 + 2;
  return {{"line_size", line_size},
          {"banks", banks},
          {"partitions", 1U << dice.below(is_large ? 4 : 3)},
          {"lines_per_partition", 16U << dice.below(is_large ? 7 : 3)},
          {"refill_cycles", shortest_transfer + dice.pick({0, 0, 1, 4})},
          {"write_back_cycles", shortest_transfer + dice.pick({0, 0, 1, 4})},
          {"overlap_write_back", dice.below(2)}};
}

class Traffic {
 public:
  explicit Traffic(Sequence& sequence) : sequence_(sequence), config_(sequence.settings) {
    // Enough for operands that collide, and for long bit arrays. Its ends are anywhere in a row.
    const u32 lines = std::max(2 * config_.lines(), 4096U) + dice_.below(2) * dice_.below(64);
    const u32 size = lines * config_.line_size;
    const u32 anywhere = dice_.below(~0U - size) & ~(config_.line_size - 1);
    ram_ = {dice_.pick({0x8000'0000U, anywhere, anywhere, 0U, 0U - size}), size};
    recent_line_ = ram_.base;
  }

  void write() {
    while (sequence_.steps.size() < 300) {
      const u32 kind = dice_.below(200);
      if (kind < 120) {
        access();
      } else if (kind < 194) {
        instruction();
      } else if (kind < 199) {
        copy_and_compare();
      } else {
        sequence_.steps.emplace_back(step::WriteBack());
      }
    }
    sequence_.steps.emplace_back(step::WriteBack());
  }

 private:
  static u32 encode(Operation operation, u32 lines) {
    const auto number = static_cast<u32>(operation);
    return (lines - 1) / 32 << 25 | number % 8 << 12 | (lines - 1) % 32 << 7 |
           (number < 8 ? CACHE_OPCODE_LINES : CACHE_OPCODE_ARRAYS);
  }

  // A few rows on either side of a multiple of the cache's size, so that even a large cache evicts.
  u32 pick_line() {
    const u32 lines = ram_.size / config_.line_size;
    const u32 window = 16 * config_.row_lines();
    const u32 near = dice_.below(lines / config_.lines() + 1) * config_.lines();
    return ram_.base +
           (lines + near + dice_.below(window) - window / 2) % lines * config_.line_size;
  }

  // One that is the same, overlaps, collides, shares its bit lines, or is unrelated.
  u32 pick_partner(u32 address) {
    const u32 other = pick_line();
    const auto with_offset_in = [&](u32 lines) {
      const u32 mask = lines * config_.line_size - 1;
      return (other & ~mask) | (address & mask);
    };
    switch (dice_.below(12)) {
      case 0: return address;
      case 1: return address + dice_.between(-8, 8) * config_.line_size;
      case 2:
      case 3: return other;
      case 4:
      case 5: return with_offset_in(config_.lines());
      default: return with_offset_in(config_.row_lines());
    }
  }

  void access() {
    if (dice_.chance(40)) recent_line_ = pick_line();
    const u32 address = recent_line_ + dice_.below(config_.line_size);
    const u32 size = 1 + dice_.below(4 - address % 4);
    dice_.one_in(2) ? sequence_.load(address, size) : sequence_.store(address, dice_.lanes(), size);
  }

  // Random lines would always differ in their first byte.
  void copy_and_compare() {
    const u32 lines = 1 + dice_.below(2 * config_.row_lines() + 1);
    const u32 a = pick_line();
    const u32 b = pick_partner(a);
    sequence_.offload(encode(Operation::Copy, lines), a, 0, b);
    const u32 changed = b + dice_.below((lines + 1) * config_.line_size);
    if (ram_.contains(changed, 1) && dice_.chance(70)) sequence_.store(changed, dice_.word(), 1);
    sequence_.offload(encode(Operation::Compare, 11), a, b, lines);
  }

  void instruction() {
    const auto operation = static_cast<Operation>(dice_.below(u32(Operation::FromPlanes) + 1));
    const bool is_array = operation >= Operation::Configure;
    u32 lines = 1 + dice_.below((is_array ? 1 : 2) * config_.row_lines() + 2);
    // Products take m * m steps for each line, so they are seldom both wide and long.
    if (dice_.chance(is_array ? 1 : 8) && (!is_array || format_.width <= 8)) {
      lines = dice_.pick({u32{CACHE_MAX_LINES}, 1 + dice_.below(CACHE_MAX_LINES)});
    }
    const u32 a = dice_.chance(30) ? recent_line_ : pick_line();
    OffloadRequest request{encode(operation, lines), {a, pick_partner(a), pick_partner(a)}};
    auto& [rs1, rs2, rs3] = request.operands;
    if (operation == Operation::Configure) {
      rs1 =
          dice_.chance(30) ? dice_.pick({0U, 8U, 9U, 13U, 16U, 17U, 32U, 33U}) : 1 + dice_.below(7);
      rs2 = dice_.word() | (dice_.chance(90) ? 1 : 0);
      if (rs1 - 1 < CACHE_MAX_BITS) format_.width = rs1;
    } else if (operation == Operation::Info) {
      rs1 = dice_.below(CACHE_INFO_POLYNOMIAL + 2);
    } else if (operation == Operation::Set) {
      rs1 = dice_.one_in(2) ? 0 : 1U << dice_.below(32);
    } else if (operation == Operation::Compare) {
      rs3 = dice_.chance(10) ? dice_.below(2) * (CACHE_MAX_LINES + 1) : lines;
    }
    if (dice_.chance(15)) move_to_a_limit(operation, request);
    if (ram_.contains(rs3, config_.line_size)) recent_line_ = rs3 & ~(config_.line_size - 1);
    if (dice_.chance(10)) request.operands[dice_.below(3)] ^= 1U << dice_.below(32);
    if (dice_.chance(5)) request.instruction ^= 1U << dice_.below(15);
    request.instruction |= dice_.word() & 0xf9ff'8000;  // The register fields.
    sequence_.steps.emplace_back(request);
  }

  // Puts an operand at an end of RAM or beside the destination, or one line further.
  void move_to_a_limit(Operation operation, OffloadRequest& request) {
    const std::array operands = Command(operation, request, format_, config_).operands();
    const u32 which = dice_.below(3);
    if (!operands[which].used || operation == Operation::Info ||
        operation == Operation::Configure) {
      return;
    }
    const Operand& destination = operands.front();
    const u32 bytes = operands[which].bytes;
    const u32 past = dice_.below(2) * config_.line_size;
    request.operands[(which + 2) % 3] = dice_.pick(
        {ram_.base - past, ram_.base + ram_.size - bytes + past, destination.address - bytes + past,
         destination.address + destination.bytes - past});
  }

  Sequence& sequence_;
  Dice& dice_ = sequence_.dice;
  AddressRange& ram_ = sequence_.ram;
  Config config_;
  ArrayFormat format_;
  u32 recent_line_ = 0;
};

}  // namespace

void write_stimulus(Sequence& sequence) {
  if (!sequence.dice.one_in(16)) sequence.vary("offset_bits_i", pick_geometry(sequence.dice));
  Traffic(sequence).write();
}

}  // namespace pqvp::cache
