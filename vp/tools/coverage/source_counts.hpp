#pragma once

#include "models/core/profile/execution_counts.hpp"
#include "vp/tools/coverage/debug_info.hpp"

namespace pqvp {

// How often the parts of one source file have run.
struct FileCounts {
  struct Line {
    u64 runs = 0;
    std::vector<core::ExecutionCounts::Count> branches;  // In the order of their addresses.
  };

  std::map<u32, Line> lines;
  std::map<u32, std::map<std::string, u64>> calls;  // By a function's line, and then its name.
};

// By the number that SourceFiles gives a file.
using SourceCounts = std::map<u32, FileCounts>;

// Adds the counts of an image's instructions to the lines and functions that they came from.
void add_counts(SourceCounts& sources, const DebugInfo& info, const core::ExecutionCounts& counts);

}  // namespace pqvp
