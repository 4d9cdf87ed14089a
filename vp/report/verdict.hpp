#pragma once

#include <string>

#include "rtl-cosim/verify/verifier.hpp"
#include "vp/cli/options.hpp"
#include "vp/config/platform_config.hpp"

namespace pqvp {

// All that there is to say about a finished `pqvp verify`.
struct Verdict {
  int status() const;
  // The value of `stop` in the stats.
  std::string_view stop() const;

  const Options& options;
  const PlatformConfig& config;
  const Section& block;
  const verify::Report& report;
  double host_seconds;
};

// The mismatch, the steps that lead to it, and how to see it again. Empty if there is none.
std::string format_failure(const Verdict& verdict);
std::string format_summary(const Verdict& verdict);
std::string format_stats(const Verdict& verdict);
std::string format_junit(const Verdict& verdict);

}  // namespace pqvp
