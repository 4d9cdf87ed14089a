#include "tests/vp/protected_program.hpp"

#include <fmt/ranges.h>

#include <cstring>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

class ProtectedTrial {
 public:
  explicit ProtectedTrial(std::uint32_t seed)
      : generated_(protected_program(seed)),
        program_(GuestProgram::assembly(generated_.source, "rv32ima_zba_zbb")) {
    // QEMU would never end a program that is stuck.
    REQUIRE(program_.run(generated_.options).status == 0);
    qemu_ = run_qemu_cpu(generated_.qemu_cpu, program_.elf());
    INFO(qemu_.err);
    REQUIRE(qemu_.status == 0);
  }

  bool has_compressed() const { return generated_.has_compressed; }

  // Requires QEMU's log.
  Run run(std::vector<std::string> options) const {
    options.insert(options.end(), generated_.options.begin(), generated_.options.end());
    Run run = program_.run(options);
    INFO(fmt::format("{}\n{}", fmt::join(options, " "), run.err));
    REQUIRE(run.status == 0);
    const auto agreed =
        static_cast<std::size_t>(std::ranges::mismatch(run.out, qemu_.out).in1 - run.out.begin());
    REQUIRE(words_around(run.out, agreed) == words_around(qemu_.out, agreed));
    return run;
  }

 private:
  static std::string words_around(const std::string& log, std::size_t at) {
    const std::string part = log.substr(std::max<std::size_t>(at / 4, 4) * 4 - 16, 36);
    std::vector<std::uint32_t> words(part.size() / 4 + 1);
    std::memcpy(words.data(), part.data(), part.size());
    return fmt::format("{:08x}", fmt::join(words, " "));
  }

  ProtectedProgram generated_;
  GuestProgram program_;
  Outcome qemu_;
};

void check_protection_on_engines(std::uint32_t first_seed, std::uint32_t seeds) {
  for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    const ProtectedTrial trial(seed);
    const Run interpreted = trial.run({"--engine", "interpret"});
    trial.run({"--platform", "bare", "--set", "simulation.translate_after=0"});
    for (const char* setting : {"simulation.translate_after=0", "simulation.translate_after=5"}) {
      REQUIRE(trial.run({"--set", setting}).results() == interpreted.results());
    }
    const auto on_slow_memory = [&trial](const char* engine) {
      return trial.run({"--platform", "bare", "--set", "ram.wait_states=2", "--engine", engine,
                        "--set", "simulation.translate_after=0"});
    };
    REQUIRE(on_slow_memory("translate").results() == on_slow_memory("interpret").results());
  }
}

void check_protection_on_rtl(std::uint32_t first_seed, std::uint32_t seeds) {
  const auto cycles = [](const Run& run) { return run.stats.at("cycles").get<int>(); };
  const GuestProgram empty = GuestProgram::assembly("");
  const int filling = cycles(empty.run({"--rtl", "core"})) - cycles(empty.run());
  for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    const ProtectedTrial trial(seed);
    const Run calm = trial.run({"--lockstep", "core"});
    // Only on the RTL does an instruction that traps pay for being a target on a half word.
    if (!trial.has_compressed()) REQUIRE(cycles(calm) == cycles(trial.run({})) + filling);
    trial.run({"--lockstep", "core", "--stalls", std::to_string(seed)});
    const Run switched = trial.run({"--lockstep", "core", "--rtl-from", "part"});
    const auto compared = switched.stats.at("blocks").at("core").at("compared");
    REQUIRE(compared > 0);
    REQUIRE(compared < calm.stats.at("blocks").at("core").at("compared"));
  }
}

}  // namespace

TEST_CASE("random programs with PMP, user mode and subsets trap as on QEMU, on both engines") {
  check_protection_on_engines(0, 16);
}

TEST_CASE("random programs with PMP, user mode and subsets trap as on QEMU, on the RTL", "[core]") {
  check_protection_on_rtl(100, 8);
}

TEST_CASE("many more random programs with PMP, user mode and subsets", "[full]") {
  check_protection_on_engines(1000, 300);
  check_protection_on_rtl(2000, 150);
}

}  // namespace pqvp::test
