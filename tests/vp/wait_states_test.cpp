#include <fmt/format.h>

#include "tests/vp/each_implementation.hpp"
#include "tests/vp/random_program.hpp"

// The core's cycles on slow and shared memories: against the real core, and between the engines.
namespace pqvp::test {
namespace {

const std::string kPrograms = PQVP_SOURCE_DIR "/tests/vp/core-programs/";
// The real core's count includes the filling of its pipeline, which is free in the model. Our RTL
// also counts that, and then runs until the store to tohost has retired.
constexpr int kModelOffset = -2;
constexpr int kRtlOffset = 2;

// One row of wait-states.json.
class Measurement {
 public:
  explicit Measurement(nlohmann::json row) : row_(std::move(row)) {
    const std::string kernel = row_.at("kernel");
    const bool is_mixed = kernel == "mixed";
    cross_compile({"-march=" + row_.at("march").get<std::string>() + (is_mixed ? "_zicsr" : ""),
                   "-mabi=ilp32", "-O2", "-nostdlib", "-ffreestanding", "-mno-relax", "-T",
                   kPrograms + row_.at("link").get<std::string>(), kPrograms + "start.S",
                   kPrograms + (is_mixed ? "mixed.S" : "programs.c"), "-DKERNEL=" + kernel, "-o",
                   folder_ / "program.elf"});
  }

  Run check(const Options& options, int offset) const {
    Run run = run_with_stats(folder_ / "program.elf", bare_with(settings(), options));
    CAPTURE(row_, options, run.err);
    CHECK(run.status == row_.at("exit_code"));
    CHECK(run.stats.at("cycles") == row_.at("cycles").get<int>() + offset);
    return run;
  }

 private:
  Options settings() const {
    const auto setting = [this](const char* name, const char* key) {
      return fmt::format("{}={}", name, row_.value(key, 0));
    };
    Options settings = {setting("ram.wait_states", "ram_wait_states"),
                        setting("ram.ports", "ram_ports"),
                        "flash.type=memory",
                        "flash.address=0x20000000",
                        "flash.size=2MiB",
                        setting("flash.wait_states", "flash_wait_states")};
    if (row_.contains("icache_bytes")) {
      settings.insert(settings.end(),
                      {"icache.enabled=true", setting("icache.size", "icache_bytes")});
    }
    return settings;
  }

  nlohmann::json row_;
  ScratchDir folder_;
};

nlohmann::json measured_rows() {
  nlohmann::json rows =
      nlohmann::json::parse(read_file(kPrograms + "wait-states.json"))["programs"];
  REQUIRE(rows.size() == 86);
  return rows;
}

// A random program in RAM, whose timing and cache its seed picks.
class Trial {
 public:
  explicit Trial(std::uint32_t seed)
      : seed_(seed),
        program_(GuestProgram::assembly(
            random_program(seed, true),
            (seed % 2 == 0 ? "rv32ima" : "rv32imac") + kRandomProgramExtensions)) {}

  Run run(const Options& options) const {
    const std::uint32_t wait_states = seed_ / 2 % 4;
    Options settings = {"core.isa=rv32imac" + kRandomProgramExtensions,
                        fmt::format("ram.wait_states={}", wait_states),
                        fmt::format("ram.ports={}", wait_states == 0 ? 1 : 1 + seed_ / 8 % 2)};
    if (seed_ % 3 == 0) settings.insert(settings.end(), {"icache.enabled=true", "icache.size=256"});
    if (seed_ % 5 == 0) {
      settings.insert(settings.end(), {"cache.enabled=true", "cache.line_size=16",
                                       "cache.partitions=2", "cache.lines_per_partition=16"});
    }
    Run run = program_.run(bare_with(settings, options));
    CAPTURE(options, run.err);
    REQUIRE(run.status == 0);
    return run;
  }

 private:
  std::uint32_t seed_;
  GuestProgram program_;
};

void check_random_programs(std::uint32_t first_seed, std::uint32_t seeds) {
  const ScratchDir folder;
  for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    const Trial trial(seed);
    const nlohmann::json interpreted = trial.run({"--engine", "interpret"}).results();
    // With a profile, each instruction is timed by itself, and no stretch is remembered.
    for (const Options& options : {Options{"--set", "simulation.translate_after=0"},
                                   Options{"--set", "simulation.quantum=777"},
                                   Options{"--profile", folder / "callgrind.out"}}) {
      CAPTURE(options);
      REQUIRE(trial.run(options).results() == interpreted);
    }
    const Run checked = trial.run({"--lockstep", "core"});
    REQUIRE(checked.stats.at("blocks").at("core").at("compared") >=
            checked.stats.at("instructions"));
  }
}

}  // namespace

TEST_CASE("both engines take the real core's cycles on slow and shared memories", "[core]") {
  if (skips_for_compiler()) return;
  for (const nlohmann::json& row : measured_rows()) {
    const Measurement measurement(row);
    CHECK(measurement.check({"--engine", "translate"}, kModelOffset).results() ==
          measurement.check({"--engine", "interpret"}, kModelOffset).results());
  }
}

TEST_CASE("the RTL core takes the real core's cycles on a random mix of instructions", "[core]") {
  for (const nlohmann::json& row : measured_rows()) {
    if (row.at("kernel") == "mixed") Measurement(row).check({"--lockstep", "core"}, kRtlOffset);
  }
}

TEST_CASE("the RTL core takes the real core's cycles on every measured system", "[full]") {
  if (skips_for_compiler()) return;
  for (const nlohmann::json& row : measured_rows()) {
    Measurement(row).check({"--rtl", "core"}, kRtlOffset);
  }
}

TEST_CASE("on slow memories, random programs take the same cycles however they are run", "[core]") {
  check_random_programs(0, 24);
}

TEST_CASE("many more random programs on slow memories", "[full]") {
  check_random_programs(1000, 300);
}

}  // namespace pqvp::test
