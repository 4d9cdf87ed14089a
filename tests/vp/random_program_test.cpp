#include "tests/vp/random_program.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

using Options = std::vector<std::string>;

// A random program on a platform that its seed picks: no cache, or one smaller than the program's
// data, direct-mapped or with each replacement policy.
class Trial {
 public:
  Trial(std::uint32_t seed, bool timed)
      : seed_(seed),
        program_(GuestProgram::assembly(
            random_program(seed, timed),
            (seed % 2 == 0 ? "rv32ima" : "rv32imac") + kRandomProgramExtensions)) {}

  bool has_cache() const { return seed_ % 3 != 0; }
  bool rtl_has_platform() const { return seed_ % 3 != 2; }
  std::string elf() const { return program_.elf(); }

  Run run(Options options) const {
    const auto set = [&options](const std::string& setting) {
      options.insert(options.end(), {"--set", setting});
    };
    set("core.isa=rv32imac" + kRandomProgramExtensions);
    if (has_cache()) {
      for (const char* setting :
           {"cache.line_size=16", "cache.partitions=2", "cache.lines_per_partition=16"})
        set(setting);
    } else {
      set("cache.enabled=false");
    }
    if (!rtl_has_platform()) {
      set("cache.associativity=4");
      set(std::string("cache.replacement=") + std::array{"lru", "fifo", "random"}[seed_ / 3 % 3]);
    }
    Run run = program_.run(options);
    INFO(run.err);
    REQUIRE(run.status == 0);
    REQUIRE(run.out.size() >= 2400);
    return run;
  }

 private:
  std::uint32_t seed_;
  GuestProgram program_;
};

void check_engines(std::uint32_t first_seed, std::uint32_t seeds, bool timed) {
  for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    const Trial trial(seed, timed);
    const Run interpreted = trial.run({"--engine", "interpret"});
    if (!timed) REQUIRE(interpreted.out == run_qemu(trial.elf()).out);
    for (const char* setting : {"simulation.translate_after=0", "simulation.translate_after=5",
                                "simulation.quantum=1", "simulation.quantum=777"}) {
      INFO(setting);
      REQUIRE(trial.run({"--set", setting}).results() == interpreted.results());
    }
    if (trial.has_cache() && trial.rtl_has_platform()) {
      REQUIRE(trial.run({"--lockstep", "cache"}).results() == interpreted.results());
    }
  }
}

void check_rtl(std::uint32_t first_seed, std::uint32_t seeds, bool timed) {
  for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    const Trial trial(seed, timed);
    const char* const blocks = trial.rtl_has_platform() ? "all" : "core";
    const Run calm = trial.run({"--lockstep", blocks});
    const Run stalled = trial.run({"--lockstep", blocks, "--stalls", std::to_string(seed)});
    REQUIRE(calm.stats.at("blocks").at("core").at("compared") >= calm.stats.at("instructions"));
    REQUIRE(stalled.stats.at("cycles") > calm.stats.at("cycles"));
    if (timed) continue;
    const Run model = trial.run({});
    REQUIRE(calm.out == model.out);
    REQUIRE(stalled.out == model.out);
    const auto cycles = model.stats.at("cycles").get<double>();
    REQUIRE(std::abs(calm.stats.at("cycles").get<double>() - cycles) < cycles / 100);
  }
}

}  // namespace

TEST_CASE("random programs give QEMU's output on both engines") { check_engines(0, 40, false); }

TEST_CASE("timer interrupts land on the same instruction for any engine and quantum") {
  check_engines(0, 40, true);
}

TEST_CASE("the RTL core runs random programs in lockstep, calm and stalled", "[core]") {
  check_rtl(0, 12, false);
}

TEST_CASE("the RTL core takes timer interrupts anywhere in random programs", "[core]") {
  check_rtl(100, 12, true);
}

TEST_CASE("many more random programs", "[full]") {
  for (const bool timed : {false, true}) {
    check_engines(1000, 500, timed);
    check_rtl(2000, 200, timed);
  }
}

}  // namespace pqvp::test
