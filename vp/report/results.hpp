#pragma once

#include <string>

#include "vp/report/ending.hpp"

namespace pqvp {

namespace cost {
struct Chip;
}

// All that there is to say about a finished run.
struct Results {
  const Options& options;
  const PlatformConfig& config;
  const Firmware& image;
  const Platform& platform;
  const Ending& ending;
  const RamUse& ram;
  const cost::Chip& chip;
  double host_seconds;
};

void write_stats(const Results& results, OutputFile& file);
// The command that runs it again, with waves around its last cycle and without the stats.
std::string format_rerun(const Results& results);
std::string format_summary(const Results& results);

// A command line for a shell, with `added` in place of the options that start with one of `stems`.
std::string command_without(const std::vector<std::string>& given,
                            const std::vector<std::string_view>& stems,
                            const std::vector<std::string>& added);
// How many points were hit, and the first of those that were not.
std::string summarise_coverage(const Coverage& coverage, std::string_view indent);

}  // namespace pqvp
