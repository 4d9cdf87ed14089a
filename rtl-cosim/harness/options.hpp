#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

// When the platform wants waves. It owns this, and changes `in_region` as the run goes on.
struct WaveWindow {
  const u64* cycle = nullptr;  // The platform's, as it stands when a block is called.
  u64 first_cycle = 0;
  u64 last_cycle = std::numeric_limits<u64>::max();
  bool in_region = true;
};

// Where one block's waves go. The platform owns it, and it outlives the block.
struct WaveFile {
  // Names the FST file. It is called at the first cycle to be recorded, so perhaps never.
  std::function<std::filesystem::path()> path;
  // The block sets this. It completes the file, and returns why it could not.
  std::function<std::optional<std::string>()> close;
};

// How one block's RTL is run.
struct CosimOptions {
  std::optional<u32> stall_seed;  // Of random stalls on all its ports.
  bool compares_cycles = true;    // In lockstep.
  // If there is a window, the block writes its waves to this file.
  const WaveWindow* wave_window = nullptr;
  WaveFile* wave_file = nullptr;
  std::vector<std::string> plusargs;
};

}  // namespace pqvp
