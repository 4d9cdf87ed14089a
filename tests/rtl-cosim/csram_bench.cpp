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

std::vector<CsramBench::Wait> CsramBench::play(u32 seed) {
  Sequence episode = episode_of("csram", {{"size", oracle_.memory.size()}}, seed);
  std::vector<Wait> waits;
  for (const Step& step : episode.steps) {
    if (const auto* pause = std::get_if<step::Idle>(&step)) {
      cycle += episode.dice.one_in(20) ? episode.dice.word() : pause->cycles;
      continue;
    }
    const auto [access, offset, size, value] = std::get<step::Transfer>(step);
    waits.push_back(transfer(access, kCsramBase + offset, size, value));
    if (offset + 40 > oracle_.memory.size() || !episode.dice.one_in(20)) continue;
    const u32 bytes = 1 + episode.dice.below(40);
    episode.dice.one_in(2) ? check(offset, bytes)
                           : write(offset, std::vector<u8>(bytes, u8(value)));
  }
  check_state();
  return waits;
}

}  // namespace pqvp::test
