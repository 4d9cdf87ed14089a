#pragma once

#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {

// These build programs/scheduler.c and programs/freertos.c.
GuestProgram scheduler(const std::string& style, Options flags = {});
GuestProgram freertos(Options flags = {});

// Runs a program with a limit that turns a hang into a failure.
Run run_briefly(const GuestProgram& program, Options options);

// A figure of the task or region at a JSON pointer below `tasks`.
inline std::int64_t figure(const Run& run, const std::string& pointer) {
  INFO(run.err);
  return run.stats.at("tasks").at(nlohmann::json::json_pointer("/" + pointer));
}

inline std::size_t count_of(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// The tasks add up to the run, and their regions to those of the run.
void check_sums(const Run& run);

}  // namespace pqvp::test
