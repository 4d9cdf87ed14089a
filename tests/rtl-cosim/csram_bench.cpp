#include "tests/rtl-cosim/csram_bench.hpp"

#include <fmt/format.h>
#include <pqvp/encodings/csram.h>

#include <cstring>

#include "models/csram/activity.hpp"

namespace pqvp::test {
namespace {

void require(bool holds, std::string_view what, u32 address) {
  if (!holds) throw Mismatch(fmt::format("oracle: wrong {} at {:#010x}", what, address));
}

class Mix {
 public:
  Mix(CsramBench& bench, u32 seed) : bench_(bench), dice_(seed) {
    // Lines that differ in one bit of their index must not be taken for each other.
    const u32 last = bench.lines() - 1;
    lines_ = {0, 1, last, last / 2, last ^ 2, dice_.below(last)};
  }

  CsramBench::Wait step() {
    if (dice_.one_in(4)) bench_.cycle += dice_.one_in(20) ? dice_.word() : dice_.below(8);
    if (dice_.one_in(40)) use_backdoor();
    if (dice_.one_in(16)) return stray();
    if (dice_.chance(55)) return bench_.issue(instruction());
    return access(kCsramBase + line() * kCsramLine);
  }

 private:
  u32 line() { return dice_.pick(lines_); }

  CsramInstruction instruction() {
    const u32 opcode =
        dice_.one_in(5) ? dice_.pick({0x3cU, 0x7cU, 0xbcU}) : dice_.pick(CsramOracle::opcodes());
    CsramInstruction result{opcode, line(), line(), line()};
    // Half the time an immediate keeps a line's number, which must not cause a hazard.
    if (dice_.one_in(2)) {
      const u32 sources = CsramOracle::sources_of(opcode);
      if (sources < 1) result.a = dice_.below(0x10000);
      if (sources < 2) result.b = dice_.below(dice_.one_in(2) ? 34 : 0x10000);
    }
    return result;
  }

  CsramBench::Wait access(u32 base) {
    const u32 offset = dice_.one_in(2) ? 4 * dice_.below(4) : dice_.below(kCsramLine);
    const u32 room = 4 - offset % 4;
    const u32 bytes = dice_.one_in(2) ? room : 1 + dice_.below(room);
    const Access access = dice_.pick({Access::Read, Access::Write});
    return bench_.transfer(access, base + offset, bytes, csram_operand(dice_));
  }

  // Mostly bus errors, often for several reasons at once.
  CsramBench::Wait stray() {
    const auto past = [this](u32 limit) {
      return (line() + (bench_.lines() << dice_.below(16))) % limit;
    };
    if (dice_.one_in(4)) return access(kCsramBase + past(0x40'0000) * kCsramLine);
    CsramInstruction wrong = instruction();
    if (dice_.one_in(4)) wrong.opcode = dice_.below(0x100);
    for (u32* field : {&wrong.d, &wrong.a, &wrong.b}) {
      if (dice_.one_in(2)) *field = past(0x10000);
    }
    return dice_.one_in(4) ? access(wrong.address() & ~(kCsramLine - 1)) : bench_.issue(wrong);
  }

  void use_backdoor() {
    const u32 offset = line() * kCsramLine + dice_.below(kCsramLine);
    const u32 bytes = std::min(1 + dice_.below(40), bench_.lines() * kCsramLine - offset);
    if (dice_.one_in(2)) return bench_.check(offset, bytes);
    if (dice_.chance(80)) {
      std::vector<u8> noise(bytes);
      for (u8& byte : noise) byte = static_cast<u8>(dice_.word());
      return bench_.write(offset, noise);
    }
    if (dice_.one_in(2)) return bench_.check_state();
    std::vector<u32> state(bench_.lines() * 4);
    for (const u32 index : lines_) {
      for (u32 i = 0; i < 4; ++i) state[4 * index + i] = csram_operand(dice_);
    }
    bench_.load_state(state);
  }

  CsramBench& bench_;
  Dice dice_;
  std::vector<u32> lines_;
};

}  // namespace

CsramBench::CsramBench(Implementation implementation, u32 size, std::string_view plugin,
                       const CosimOptions& options)
    : oracle_(size),
      block_(make_block(*find_block_type("csram"), {{"size", size}}, implementation,
                        plugin_path(plugin), options)) {}

CsramBench::Wait CsramBench::transfer(Access access, u32 address, u32 bytes, u32 value) {
  u32 expected = value;
  u32 found = value;
  const u32 error = oracle_.transfer(access, address, {reinterpret_cast<u8*>(&expected), bytes});
  const Wait wait = link().transfer(access, address, {reinterpret_cast<u8*>(&found), bytes}, cycle);
  cycle += wait.value_or(0) + 1;
  require(wait.has_value() == (error == CSRAM_ERROR_NONE), "outcome", address);
  require(found == expected, "data", address);
  if (!wait) {
    csram::Activity wording(lines());
    wording.record_error(error, address, value);
    require(block_->rejection_reason() == wording.error_message(), "cause", address);
  }
  return wait;
}

CsramBench::Wait CsramBench::issue(const CsramInstruction& instruction) {
  return transfer(Access::Write, instruction.address(), 4, instruction.word());
}

void CsramBench::write(u32 offset, std::vector<u8> bytes) {
  const u32 address = kCsramBase + offset;
  std::memcpy(&oracle_.memory[offset], bytes.data(), bytes.size());
  require(link().debug_transfer(Access::Write, address, bytes), "outcome", address);
  block_->finish();  // The RTL has drained already.
}

void CsramBench::check(u32 offset, u32 bytes) {
  const u32 address = kCsramBase + offset;
  std::vector<u8> found(bytes);
  require(link().debug_transfer(Access::Read, address, found), "outcome", address);
  block_->finish();
  require(std::memcmp(found.data(), &oracle_.memory[offset], bytes) == 0, "data", address);
}

void CsramBench::check_state() {
  const std::vector<u32> state = block_->save_state();
  const std::vector<u8>& memory = oracle_.memory;
  require(4 * state.size() == memory.size() &&
              std::memcmp(state.data(), memory.data(), memory.size()) == 0,
          "state", kCsramBase);
  // A switch also calls finish(). Saving drains the RTL, but not the model's pipeline.
  block_->finish();
}

void CsramBench::load_state(std::span<const u32> state) {
  block_->load_state(state);
  std::memcpy(oracle_.memory.data(), state.data(), state.size_bytes());
}

u32 csram_operand(Dice& dice) {
  if (dice.one_in(3)) return dice.operand();
  const u32 width = dice.pick({8U, 16U});
  const u32 top = 1U << (width - 1);
  u32 word = 0;
  for (u32 i = 0; i < 32; i += width) {
    word |= dice.pick({0U, 1U, top - 1, top, top + 1, 2 * top - 1, dice.below(2 * top)}) << i;
  }
  return word;
}

std::vector<CsramBench::Wait> run_csram_mix(CsramBench& bench, u32 seed, u32 steps) {
  Mix mix(bench, seed);
  std::vector<CsramBench::Wait> waits(steps);
  for (CsramBench::Wait& wait : waits) wait = mix.step();
  bench.check_state();
  return waits;
}

}  // namespace pqvp::test
