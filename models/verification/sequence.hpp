#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "models/common/memory.hpp"
#include "models/common/offload.hpp"
#include "models/common/settings.hpp"
#include "models/verification/dice.hpp"

namespace pqvp {

// What `pqvp verify` can do to a block. Each must be legal whichever steps came before it, because
// a failure is shrunk by leaving steps out.
namespace step {

struct Transfer {
  Access access = Access::Read;
  u32 offset = 0;
  u32 size = 4;
  u32 value = 0;
};
struct Idle {
  u64 cycles = 0;
  bool ends_with_job = false;
  std::optional<u32> polled;  // A register to load all the while.
};
struct Fill {
  u32 address = 0;
  std::vector<u8> bytes;
};
struct BusError {
  u32 address = 0;
};
struct WriteBack {};
struct Reset {};

// These two are the core's.
struct Code {
  std::vector<u8> bytes;  // They work at any address, and lead on to the next step.
};
struct Interrupt {
  u32 lines = 0;  // As in mip.
  u32 delay = 0;
};

}  // namespace step

using Step = std::variant<OffloadRequest, step::Transfer, step::Idle, step::Fill, step::BusError,
                          step::WriteBack, step::Reset, step::Code, step::Interrupt>;

// A bus error is followed by this pause, as it is by a trap. RTL may take that long to give it.
inline constexpr u64 kCyclesAfterBusError = 16;

// The steps of one episode, which starts with a block just out of reset and a RAM of random words.
// A block's stimulus fills it in; see docs/reference/verify.md.
struct Sequence {
  void offload(u32 instruction, u32 rs1 = 0, u32 rs2 = 0, u32 rs3 = 0) {
    steps.emplace_back(OffloadRequest{instruction, {rs1, rs2, rs3}});
  }
  // An offset counts from the block's first address. An access must lie within one aligned word.
  void load(u32 offset, u32 size = 4) {
    steps.emplace_back(step::Transfer{Access::Read, offset, size});
  }
  void store(u32 offset, u32 value, u32 size = 4) {
    steps.emplace_back(step::Transfer{Access::Write, offset, size, value});
  }
  void idle(u64 cycles) { steps.emplace_back(step::Idle{cycles}); }
  // These two last until the block is no longer busy, but at most `limit` cycles.
  void await(u64 limit) { steps.emplace_back(step::Idle{limit, true}); }
  void poll(u32 offset, u64 limit) { steps.emplace_back(step::Idle{limit, true, offset}); }
  // Writes to RAM, in no time.
  void fill(u32 address, std::vector<u8> bytes) {
    steps.emplace_back(step::Fill{address, std::move(bytes)});
  }
  // That word of RAM gives bus errors, until a pause or a wait ends with the block idle.
  void fail_transfer(u32 address) { steps.emplace_back(step::BusError{address}); }
  void reset() { steps.emplace_back(step::Reset()); }

  // Changes settings that the RTL reads from its input `strap`. It does nothing if the RTL lacks
  // that input, or if the user has chosen one of the settings.
  void vary(std::string_view strap, const Settings& changes) {
    const auto is_chosen = [this](const auto& change) { return chosen.contains(change.first); };
    if (!rtl_has_port(strap) || std::ranges::any_of(changes, is_chosen)) return;
    for (const auto& [key, value] : changes) settings[key] = value;
  }

  Dice dice;
  u32 number = 0;  // Counts the episodes, for a stimulus that takes its cases in turn.
  // Whether nothing stalls and cycles are compared, so that the time of each step is known.
  bool is_calm = true;
  Settings settings;
  std::set<std::string, std::less<>> chosen;
  std::function<bool(std::string_view port)> rtl_has_port;
  AddressRange ram{0x8000'0000, 0x1'0000};  // A stimulus may move and resize it.
  std::vector<Step> steps;
};

}  // namespace pqvp
