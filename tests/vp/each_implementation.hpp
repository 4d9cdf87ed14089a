#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {

using Options = std::vector<std::string>;

// The platform bare with some settings, followed by further options.
inline Options bare_with(const Options& assignments, const Options& more = {}) {
  Options options = {"--platform", "bare"};
  for (const std::string& assignment : assignments) {
    options.insert(options.end(), {"--set", assignment});
  }
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

inline double cycles_of(const Run& run) { return run.stats.at("cycles"); }

// Checks that both engines and all implementations of `block` give the same run, and returns it.
inline Run run_in_each_implementation(const std::string& block, const GuestProgram& program,
                                      const Options& common = {}) {
  Run model = program.run(common);
  for (Options options :
       {Options{"--engine", "interpret"}, Options{"--rtl", block}, Options{"--lockstep", block}}) {
    INFO(options[0]);
    options.insert(options.end(), common.begin(), common.end());
    const Run other = program.run(options);
    INFO(other.err);
    CHECK(other.status == model.status);
    CHECK(other.out == model.out);
    if (block == "core" && options[0] != "--engine") {
      // The core's RTL has to fill its pipeline at each start.
      CHECK(cycles_of(other) == Approx(cycles_of(model)).margin(10));
      continue;
    }
    for (const char* key : {"stop", "cycles", "regions", "memory"}) {
      CHECK(other.stats.value(key, nlohmann::json()) == model.stats.value(key, nlohmann::json()));
    }
    CHECK(other.counters(block) == model.counters(block));
  }
  return model;
}

}  // namespace pqvp::test
