#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

// Its figures are round, so that each expected value below is worked out by hand.
const std::string kRoundTechnology = R"(
[[sram]]
width = 32
bytes = 65536
area_um2 = 200000
read_pj = 10
write_pj = 20
leakage_uw = 100
period_ns = 2

[block.core]
busy = "cycles - sleep_cycles"
reads = "loads"
writes = "stores"
fetches = "instructions"
design = [
  { settings = { zbc = 0 }, area_um2 = 50000, period_ns = 4, leakage_uw = 1000, energy_pj = { cycles = 1, instructions = 5 } },
  { settings = { zbc = 1 }, area_um2 = 60000, period_ns = 5, leakage_uw = 1000 },
]

[block.tyrca]
design = [
  { settings = { keccak_rounds_per_cycle = 1 }, area_um2 = 30000, period_ns = 2, leakage_uw = 0, energy_pj = { cycles = 2 } },
  { settings = { keccak_rounds_per_cycle = 3 }, area_um2 = 70000, period_ns = 14, leakage_uw = 0, energy_pj = { cycles = 6 } },
]

[block.cache]
reads = "refills * line_size / 4"
design = [{ settings = { banks = 1 }, area_um2 = 10000, period_ns = 1, leakage_uw = 0, energy_pj = {} }]

[[block.cache.memory]]
count = "partitions"
bytes = "line_size * lines_per_partition"
width = 32
area_factor = "1 + bit_line_area_percent / 100"
reads = "served_reads"
writes = "served_writes + refills"
)";

// The region has five instructions, which take a cycle each.
const std::string kThreeAccesses = R"(
    li sp, 0x80008010
    la t6, name
    slti x0, t6, 1
    sw a1, -4(sp); lw a1, -4(sp); lw a2, -8(sp); nop; nop
    slti x0, x0, 2
    li a0, 0
    .data
  name: .asciz "work"
)";

class CostedProgram {
 public:
  explicit CostedProgram(const std::string& technology = kRoundTechnology,
                         const std::string& source = kThreeAccesses)
      : program_(GuestProgram::assembly(source)) {
    write_file(folder / "round.toml", technology);
    write_file(folder / "chip.toml", "ram.size = '64 KiB'\ntechnology.file = 'round.toml'");
  }

  Run run(const std::vector<std::string>& settings = {}) const {
    std::vector<std::string> options = {"--platform", folder / "chip.toml"};
    for (const std::string& setting : settings) options.insert(options.end(), {"--set", setting});
    return program_.run(options);
  }

  ScratchDir folder;

 private:
  GuestProgram program_;
};

double figure(const nlohmann::json& stats, const std::string& pointer) {
  return stats.at(nlohmann::json::json_pointer(pointer));
}
double picojoules(const Run& run, const std::string& pointer) {
  return figure(run.stats, pointer) * 1e12;
}

}  // namespace

TEST_CASE(
    "energy is counters times energies plus leakage, for the run, its parts and its regions") {
  const Run run = CostedProgram().run();
  REQUIRE(run.status == 0);
  CHECK(figure(run.stats, "/regions/work/seconds") * 1e9 == Approx(50));
  // In 50 ns, the core's milliwatt leaks 50 pJ.
  CHECK(picojoules(run, "/regions/work/energies_j/core") == Approx(5 * 1 + 5 * 5 + 50));
  CHECK(picojoules(run, "/regions/work/energies_j/ram") == Approx((5 + 2) * 10 + 20 + 5));
  CHECK(picojoules(run, "/regions/work/energy_j") == Approx(80 + 95));

  const double cycles = run.stats.at("cycles");
  CHECK(figure(run.stats, "/seconds") * 1e8 == Approx(cycles));
  CHECK(figure(run.stats, "/blocks/core/seconds") * 1e8 == Approx(cycles));
  CHECK(picojoules(run, "/blocks/core/energy_j") ==
        Approx(11 * cycles + 5 * figure(run.stats, "/instructions")));
  CHECK(picojoules(run, "/cost/parts/core/leakage_j") == Approx(10 * cycles));
  CHECK(picojoules(run, "/energy_j") == Approx(picojoules(run, "/cost/parts/core/energy_j") +
                                               picojoules(run, "/cost/parts/ram/energy_j")));
  CHECK(figure(run.stats, "/area_mm2") == Approx(0.25));
  CHECK(figure(run.stats, "/max_clock_hz") == Approx(250e6));
  CHECK(run.stats.at("cost").at("technology") == "round.toml");
  CHECK(run.stats.at("cost").at("sha256") == sha256(kRoundTechnology));
  CHECK(run.stats.at("cost").at("interpolated").empty());
}

TEST_CASE("a slower clock takes longer and leaks more, and switches as much") {
  const Run run = CostedProgram().run({"core.clock=10MHz"});
  CHECK(figure(run.stats, "/regions/work/seconds") * 1e9 == Approx(500));
  CHECK(picojoules(run, "/regions/work/energies_j/core") == Approx(30 + 500));
}

TEST_CASE("area follows the settings, and what was not synthesized is marked") {
  const CostedProgram program;
  const Run between = program.run({"tyrca.enabled=true", "tyrca.keccak_rounds_per_cycle=2"});
  CHECK(figure(between.stats, "/blocks/tyrca/area_mm2") == Approx(0.05));
  CHECK(figure(between.stats, "/max_clock_hz") == Approx(125e6));
  CHECK(picojoules(between, "/regions/work/energies_j/tyrca") == Approx(5 * 4));
  CHECK(between.stats.at("blocks").at("tyrca").at("interpolated") == true);
  CHECK(between.stats.at("cost").at("interpolated") == nlohmann::json{"tyrca"});

  const Run zbc = program.run({"core.isa=rv32imac_zbc", "ram.size=128KiB"});
  CHECK(figure(zbc.stats, "/area_mm2") == Approx(0.06 + 0.4));
  CHECK(picojoules(zbc, "/regions/work/energies_j/core") == Approx(30 * 1.2 + 50));
  CHECK(zbc.stats.at("cost").at("interpolated") == nlohmann::json{"core", "ram"});

  const Run outside = program.run({"ram.on_chip=false"});
  CHECK(figure(outside.stats, "/area_mm2") == Approx(0.05));
  CHECK(picojoules(outside, "/regions/work/energy_j") == Approx(80));
}

TEST_CASE("a data cache takes the accesses, and its memory only the refills") {
  const Run run = CostedProgram().run({"cache.enabled=true", "cache.bit_line_area_percent=50"});
  CHECK(figure(run.stats, "/blocks/cache/area_mm2") == Approx(0.01 + 8 * 0.2 * 1.5));
  CHECK(figure(run.stats, "/blocks/cache/max_clock_hz") == Approx(500e6));
  REQUIRE(figure(run.stats, "/regions/work/counters/cache/refills") == 1);
  const double cycles = figure(run.stats, "/regions/work/cycles");
  CHECK(picojoules(run, "/regions/work/energies_j/cache") == Approx(2 * 10 + 2 * 20 + 8 * cycles));
  CHECK(picojoules(run, "/regions/work/energies_j/ram") == Approx((5 + 16) * 10 + cycles));
}

TEST_CASE(
    "fetches are charged to the memory with the code, or only its instruction cache's misses") {
  const CostedProgram program(kRoundTechnology, R"(
    la t6, name
    slti x0, t6, 1
    li t0, 100
  1: addi t0, t0, -1; bnez t0, 1b
    slti x0, x0, 2
    li a0, 0
    .data
  name: .asciz "work"
  )");
  std::vector<std::string> settings = {"ram.address=0x30000000", "flash.type=memory",
                                       "flash.address=0x80000000", "flash.size=64KiB",
                                       "flash.wait_states=3"};
  const auto switching = [](const Run& run, const std::string& part) {
    return picojoules(run, "/regions/work/energies_j/" + part) -
           figure(run.stats, "/regions/work/cycles");
  };
  const Run direct = program.run(settings);
  CHECK(switching(direct, "flash") == Approx(201 * 10));
  CHECK(switching(direct, "ram") == Approx(0).margin(1e-6));
  CHECK(figure(direct.stats, "/cost/parts/flash/max_clock_hz") == Approx(2e9));

  settings.insert(settings.end(), {"icache.enabled=true", "icache.size=64KiB"});
  const Run cached = program.run(settings);
  const double misses = figure(cached.stats, "/regions/work/counters/icache/misses");
  CHECK(misses < 4);
  CHECK(switching(cached, "flash") == Approx(misses * 4 * 10));
  CHECK(switching(cached, "icache") > 201 * 10);
  // Its 4,096 tags have 17 bits each.
  CHECK(figure(cached.stats, "/blocks/icache/area_mm2") == Approx(0.2 * (1 + 17.0 / 128)));
}

TEST_CASE("a clock above a block's limit gets a warning, and the run goes on") {
  const CostedProgram program;
  const Run run = program.run({"tyrca.enabled=true", "tyrca.keccak_rounds_per_cycle=3"});
  CHECK(run.status == 0);
  CHECK_THAT(run.err, contains("core.clock is 100 MHz") && contains("tyrca (71 MHz)"));
  CHECK_THAT(program.run({"core.clock=251MHz"}).err, contains("core (250 MHz)"));
  CHECK_THAT(program.run({"core.clock=250MHz"}).err, !contains("warning"));

  // Also without --stats.
  write_file(program.folder / "fast.toml", "core.clock = '5 GHz'");
  for (const std::string& option :
       {std::string("--set=core.clock=5GHz"), "--platform=" + program.folder / "fast.toml"}) {
    CHECK_THAT(run_pqvp({"run", "hqc-128-software", "--max-cycles", "10", option}).err,
               contains("above the limit in nangate45"));
  }
}

TEST_CASE("a figure that the technology lacks is absent, and so is each total that needs it") {
  const auto [settings, why] = GENERATE(table<std::vector<std::string>, std::string>(
      {{{"csram.enabled=true"}, "no figures for it"},
       {{"cache.enabled=true", "cache.banks=2"}, "no design with banks = 2"}}));
  const Run run = CostedProgram().run(settings);
  const std::string block = settings[0].substr(0, 5);
  for (const char* const key : {"energy_j", "area_mm2", "max_clock_hz"}) {
    CHECK_FALSE(run.stats.contains(key));
    CHECK_FALSE(run.stats.at("blocks").at(block).contains(key));
    CHECK(run.stats.at("blocks").at("core").contains(key));
  }
  CHECK(run.stats.contains("seconds"));
  CHECK_FALSE(run.stats.at("regions").at("work").contains("energy_j"));
  CHECK(run.stats.at("cost").at("missing").at(0) == block);
  CHECK_THAT(run.stats.at("cost").at("parts").at(block).at("why_missing"), contains(why));
}

TEST_CASE("an energy of a counter that does not exist is absent, and the stats name the counter") {
  const Run run = CostedProgram(R"(base = "nangate45"
    [[block.core.design]]
    area_um2 = 1
    period_ns = 1
    leakage_uw = 0
    energy_pj = { lodes = 1 })")
                      .run();
  CHECK(run.stats.contains("area_mm2"));
  CHECK_FALSE(run.stats.contains("energy_j"));
  CHECK_THAT(run.stats.at("cost").at("parts").at("core").at("why_missing"), contains("core.lodes"));
}

TEST_CASE("a technology file's block replaces that of its base, and the rest stays") {
  const CostedProgram program;
  write_file(program.folder / "mine.toml", R"(base = "round.toml"
    block.core.design = [{ area_um2 = 1e6, period_ns = 1, leakage_uw = 0 }])");
  const Run run = program.run({"technology.file=" + program.folder / "mine.toml"});
  CHECK(figure(run.stats, "/area_mm2") == Approx(1.2));
}

TEST_CASE("the bundled technology has figures for our platforms, and none for another core") {
  for (const char* const platform :
       {"bare", "compute-cache", "csram", "mcu", "mcu-1m", "pqc", "soc", "tyrca"}) {
    const Outcome described = run_pqvp({"describe", "--platform", platform});
    CHECK(described.err.empty());  // So each block reaches the platform's clock.
    CHECK_THAT(described.out, contains("(the platform)") && !contains("nangate45 has no"));
  }
  const Outcome other = run_pqvp({"describe", "--platform", "ibex"});
  CHECK_THAT(other.out, contains("nangate45 has no figures for its RTL"));
}

TEST_CASE("a bad technology file is refused with its line and the way out") {
  const std::string design = "[[block.core.design]]\narea_um2 = 1\nperiod_ns = 1\nleakage_uw = 0\n";
  const auto [text, why] = GENERATE_COPY(table<std::string, std::string>({
      {"format = 2", "round.toml:1: format 2 is unknown"},
      {"base = 'nangate'", "did you mean 'nangate45'?"},
      {"base = 'round.toml'", "the bases form a loop"},
      {"[sram]\nwidth = 32", "two brackets"},
      {"[[sram]]\nwidth = 32", "round.toml:1: this table lacks bytes"},
      {"[[sram]]\nwidth = '32 bits'", "round.toml:2: expected a number"},
      {"[[sram]]\nwidth = nan", "expected a number"},
      {"[[sram]]\nwidth = 0", "expected a number"},
      {"block = 3", "expected a table"},
      {"[block.core]", "has no [[block.NAME.design]]"},
      {design + "area_mm2 = 1", "round.toml:5: unknown key 'area_mm2'; did you mean 'area_um2'?"},
      {design + design, "round.toml:5: an earlier design has the same settings"},
      {design + design + "settings.c = 1", "the same keys"},
      {design + "settings.zbd = 1", "zbd is no setting of this block"},
      {design + "energy_pj.'loads * stores' = 1", "round.toml:5: in 'loads * stores'"},
      {design + "energy_pj.loads = -1", "expected a number from 0"},
  }));
  const Run run = CostedProgram(text).run();
  CHECK(run.status == 125);
  CHECK_THAT(run.err, contains(why));
}

TEST_CASE("no output of a run replaces its technology file") {
  const CostedProgram program;
  const Outcome outcome = run_pqvp(
      {"run", "hqc-128-software", "--set", "technology.file=round.toml", "--stats", "round.toml"},
      {.directory = program.folder.path()});
  CHECK(outcome.status == 125);
  CHECK(read_file(program.folder / "round.toml") == kRoundTechnology);
}

}  // namespace pqvp::test
