#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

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
};

}  // namespace pqvp
