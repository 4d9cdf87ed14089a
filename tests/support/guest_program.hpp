#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace pqvp::test {

// Runs the RISC-V GCC. Throws if it fails.
void cross_compile(std::vector<std::string> arguments);

// For a test whose figures hold only for the code of GCC 12.2. With any other compiler, it prints
// what makes CTest list the test as skipped, and the test must return at once.
[[nodiscard]] bool skips_for_compiler();

// The bytes that GNU as makes of `source`, at address 0.
std::string assemble(const std::string& source, const std::string& march);

struct Run : Outcome {
  nlohmann::json stats;  // Null if none were written.

  // All that must not depend on the engine or the quantum.
  nlohmann::json results() const;
  const nlohmann::json& counters(const std::string& block) const {
    return stats.at("blocks").at(block).at("counters");
  }
};

// Runs `pqvp run FIRMWARE --stats ... OPTIONS`.
Run run_with_stats(const std::string& firmware, const std::vector<std::string>& options = {},
                   const ProcessOptions& process = {});

// A small program built for one test.
class GuestProgram {
 public:
  // Starts at `_start` at the bottom of RAM, with `sp` set. The macro `finish REG` exits with that
  // code, and so does running off the end, with a0.
  static GuestProgram assembly(const std::string& source, const std::string& march = "rv32ima",
                               const std::vector<std::string>& flags = {});
  // Compiles a C program, and links it with picolibc and its semihosting.
  static GuestProgram c(const std::string& source, const std::vector<std::string>& flags = {});

  std::string elf() const { return *folder_ / "program.elf"; }
  Run run(const std::vector<std::string>& options = {}, const ProcessOptions& process = {}) const {
    return run_with_stats(elf(), options, process);
  }

 private:
  std::unique_ptr<ScratchDir> folder_ = std::make_unique<ScratchDir>();
};

}  // namespace pqvp::test
