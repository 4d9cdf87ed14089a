#pragma once

#include <string>

#include "vp/report/ending.hpp"

namespace pqvp {

// All that there is to say about a finished run.
struct Results {
  const Options& options;
  const PlatformConfig& config;
  const Firmware& image;
  const Platform& platform;
  const Ending& ending;
  const RamUse& ram;
  double host_seconds;
};

std::string format_stats(const Results& results);
// The command that runs it again, with waves around its last cycle and without the stats.
std::string format_rerun(const Results& results);
std::string format_summary(const Results& results);

}  // namespace pqvp
