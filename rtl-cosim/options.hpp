#pragma once

#include <filesystem>
#include <limits>
#include <optional>

#include "models/common/types.hpp"

namespace pqvp {

// When the platform wants waves. It owns this, and changes `in_region` as the run goes on.
struct WaveWindow {
  const u64* cycle = nullptr;  // The platform's, as it stands when a block is called.
  u64 first_cycle = 0;
  u64 last_cycle = std::numeric_limits<u64>::max();
  bool in_region = true;
};

// How one block's RTL is run.
struct CosimOptions {
  std::optional<u32> stall_seed;  // Of random stalls on all its ports.
  bool compares_cycles = true;    // In lockstep.
  // If there is a window, the block writes its waves to this FST file.
  const WaveWindow* wave_window = nullptr;
  std::filesystem::path wave_file;
};

}  // namespace pqvp
