#pragma once

#include <algorithm>

#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

inline const std::string kProgramFolder = PQVP_SOURCE_DIR "/tests/vp/tools/leaks/programs";

// A C program that can use the SDK's headers and those of `kProgramFolder`.
inline GuestProgram with_sdk(const std::string& source, Names flags = {}) {
  flags.insert(flags.begin(), {"-O2", "-I" PQVP_SOURCE_DIR "/firmware/sdk/include",
                               "-I" PQVP_GENERATED_DIR, "-I" + kProgramFolder});
  return GuestProgram::c(source, flags);
}

// The number of the line that has `text`.
inline int line_with(const std::string& source, const std::string& text) {
  const std::size_t at = source.find(text);
  REQUIRE(at != std::string::npos);
  return 1 + static_cast<int>(std::ranges::count(source.substr(0, at), '\n'));
}

// A stack up to main, as in "leaf <call< caller <inlining< main".
inline std::string chain_of(const Json& stack) {
  std::string text;
  for (const Json& frame : stack) {
    if (frame.contains("via")) text += " <" + frame.at("via").get<std::string>() + "< ";
    text += frame.at("function").get<std::string>();
    if (frame.at("function") == "main") break;
  }
  return text;
}

inline Names chains_of(const Json& findings) {
  Names chains;
  for (const Json& finding : findings) {
    for (const Json& path : finding.at("paths")) chains.push_back(chain_of(path.at("stack")));
  }
  return chains;
}

// The lines of the marks that a finding or a path names.
inline std::vector<int> marks_of(const Json& finding) {
  std::vector<int> lines;
  for (const Json& origin : finding.at("origins")) {
    lines.push_back(origin.at("kind") == "mark" ? origin.at("stack").at(0).at("line").get<int>()
                                                : 0);
  }
  return lines;
}

// Runs it also in single steps, which leaves all to the slow path, and checks that they agree.
inline Run run_both_ways(const GuestProgram& program, Options options) {
  Run run = program.run(options);
  options.insert(options.begin(), {"--trace", "/dev/null"});
  CHECK(program.run(options).results() == run.results());
  return run;
}

}  // namespace pqvp::test
