#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/common/errors.hpp"
#include "models/common/offload.hpp"

namespace pqvp {

class Coverage;
class Covergroup;
namespace core {
class HartCoverage;
}

// When to record waves. The platform owns this, and updates `in_region` as the run goes on.
struct WaveWindow {
  const u64* cycle = nullptr;  // Points to the platform's current cycle.
  u64 first_cycle = 0;
  u64 last_cycle = std::numeric_limits<u64>::max();
  bool in_region = true;
};

// Where one block's waves go. The platform owns it, and it outlives the block.
struct WaveFile {
  // Returns the FST file's path. It is called only when the first cycle is recorded.
  std::function<std::filesystem::path()> path;
  // Set by the block. It completes the file, and returns the reason if that fails.
  std::function<std::optional<std::string>()> close;
  std::optional<std::string> failure;  // That reason, if the block was destroyed first.
};

// How someone's core differs from the model. docs/reference/blocks/core-rtl.md explains each.
struct CoreQuirks {
  enum class MtvecMode : u8 { Any, Direct, Vectored };
  // The dialects of RVFI.
  static constexpr u8 kAlignedAddresses = 1;
  static constexpr u8 kLooseReadMask = 2;
  static constexpr u8 kNoTrapPc = 4;

  bool has_csrs = true;
  u32 boot_offset = 0;
  u32 mtvec_alignment = 4;
  MtvecMode mtvec_mode = MtvecMode::Any;
  std::map<u32, u32> csr_bits_from_rtl;  // By the CSR's number.
  u8 rvfi_dialects = 0;

  bool operator==(const CoreQuirks&) const = default;
  bool speaks(u8 dialect) const { return (rvfi_dialects & dialect) != 0; }
};

// What a bench tells CV-X-IF's transactor, so that it can offer instructions back to back. Facing a
// core, the transactor accepts them back to back instead, and needs none of these fields.
struct Lookahead {
  std::span<const OffloadRequest> upcoming;  // Those that follow the one in hand.
  // Whether they may be committed before its result. Lockstep can then no longer tell which of them
  // changed memory or state.
  bool may_commit = false;
  bool batches = false;  // Whether ids may be skipped, and one verdict cover several.
  Coverage* coverage = nullptr;
};

// How one block's RTL is run.
struct CosimOptions {
  std::optional<u32> stall_seed;  // Seeds random stalls on all its ports.
  bool compares_cycles = true;    // Applies only in lockstep.
  // If there is a window, the block writes its waves to this file.
  const WaveWindow* wave_window = nullptr;
  WaveFile* wave_file = nullptr;
  std::vector<std::string> plusargs;
  std::string instance;  // What messages call the block, if not by its type's name.
  // The protocols set no time limit. This one is far above a short instruction's cycles, yet quick
  // to simulate.
  u64 watchdog_cycles = 100'000;
  // RTL that does not come with pqvp is taken to have the settings that its model is given.
  bool is_users_rtl = false;
  std::vector<std::string> parameters;       // Each NAME=VALUE that it must have been built with.
  std::map<std::string, std::string> ports;  // From pqvp's name for a port to the RTL's.
  // What the signals of a user's block start with.
  std::optional<std::string> prefix;
  std::string dma_prefix;
  CoreQuirks core;
  const Lookahead* lookahead = nullptr;  // It works only with a stall seed.
  // What lockstep samples, for a block and for the core.
  Covergroup* coverage = nullptr;
  core::HartCoverage* core_coverage = nullptr;
  // Whether lockstep compares the core's counters and mip, which needs every cycle to be the same.
  bool compares_counters = false;
  // Tells where the firmware is, so that a late result can be blamed on its instruction.
  std::function<Mismatch::Origin()> locate;
  std::vector<std::string> state_names;  // Those of STATE, for a block that has no model.
};

}  // namespace pqvp
