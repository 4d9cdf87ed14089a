#include <fmt/format.h>

#include "tests/vp/each_implementation.hpp"

// Fetch, data, the vector unit and DMA at the one port of a memory.
namespace pqvp::test {
namespace {

// Starts Mckeycutter, at s0, on 500 scrambled words at s1.
const std::string kStartSorting = R"(
  li s0, 0x48000000; li s1, 0x80020000
  mv t0, s1; li t1, 500; li t2, 0x9e3779b9; mv t3, t2
1: sw t3, 0(t0); add t3, t3, t2; addi t0, t0, 4; addi t1, t1, -1; bnez t1, 1b
  sw s1, 0x10(s0); sw s1, 0x14(s0); li t0, 500; sw t0, 0x1c(s0); li t0, 9; sw t0, 0x24(s0)
  li t0, 1; sw t0, 8(s0)
  li t1, 0x0c000000; sw t0, 4 * 12(t1); li t1, 0x0c002000; li t0, 1 << 12; sw t0, 0(t1)
  li t0, 0x800; csrw mie, t0
  li t0, 4; sw t0, 0(s0)
)";

// Waits for the sort, and leaves in a0 the number of neighbours that are out of order.
const std::string kFinishSorting = R"(
  wfi; li a0, 0; li t1, 499
1: lw t2, 0(s1); lw t3, 4(s1); sltu t2, t3, t2; add a0, a0, t2
  addi s1, s1, 4; addi t1, t1, -1; bnez t1, 1b
)";

const std::string kScalarWork = R"(
  li t1, 1500
1: lw t2, 0(sp); addi t2, t2, 3; sw t2, 0(sp); sw t2, 4(sp); addi t1, t1, -1; bnez t1, 1b
)";

const std::string kVectorWork = R"(
  li t0, 0x200; csrs mstatus, t0; li t1, 200; vsetivli zero, 16, e32, m4, ta, ma
1: vle32.v v8, (sp); vadd.vi v8, v8, 1; vse32.v v8, (sp); lw t2, 0(sp); addi t1, t1, -1; bnez t1, 1b
)";

struct Scenario {
  std::string name;
  std::string source;
  std::vector<std::string> waits;  // The counters that must not be 0.
  std::string absent;              // No counter with this in its name may count.
};

const Scenario kScenarios[] = {
    {"scalar", kScalarWork, {"fetch_waited_for_data"}, "dma"},
    {"vector", kVectorWork, {"fetch_waited_for_coprocessor"}, "dma"},
    {"sleep beside DMA", kStartSorting + kFinishSorting, {}, "coprocessor"},
    {"scalar beside DMA",
     kStartSorting + kScalarWork + kFinishSorting,
     {"fetch_waited_for_dma", "data_waited_for_dma"},
     "coprocessor"},
    {"vector beside DMA",
     kStartSorting + kVectorWork + kFinishSorting,
     {"dma_waited_for_coprocessor"},
     "dma_waited_for_dma"},
};

Options system_with(int ports, int wait_states, const Options& more = {}) {
  return bare_with(
      {"mckeycutter.enabled=true", "vector.enabled=true", fmt::format("ram.ports={}", ports),
       fmt::format("ram.wait_states={}", wait_states)},
      more);
}

}  // namespace

TEST_CASE("at one port, the models and all the RTL agree on the cycles and on who waited") {
  const Scenario& scenario = kScenarios[GENERATE(range(std::size_t{0}, std::size(kScenarios)))];
  const int wait_states = GENERATE(0, 2);
  CAPTURE(scenario.name, wait_states);
  const GuestProgram program = GuestProgram::assembly(
      scenario.source, wait_states == 0 ? "rv32im_zve32x" : "rv32imc_zve32x");
  const Run model = program.run(system_with(1, wait_states));
  REQUIRE(model.status == 0);
  const double unshared = cycles_of(program.run(system_with(2, wait_states)));
  // Without wait states, the fetch queue is full before the vector unit takes the port.
  CHECK((cycles_of(model) > unshared || (scenario.name == "vector" && wait_states == 0)));
  for (const Options& options :
       {Options{"--engine", "interpret"}, Options{"--set", "simulation.quantum=13"}}) {
    CHECK(program.run(system_with(1, wait_states, options)).results() == model.results());
  }

  for (const char* option : {"--rtl", "--lockstep"}) {
    const Run rtl = program.run(system_with(1, wait_states, {option, "all"}));
    CAPTURE(option, rtl.err);
    REQUIRE(rtl.status == 0);
    CHECK(cycles_of(rtl) == Approx(cycles_of(model)).epsilon(0.01));
    for (const auto& [name, count] : model.counters("ram").items()) {
      CAPTURE(name);
      // Whom a burst of DMA catches depends on the very cycle in which it begins.
      if (name.ends_with("_for_dma")) continue;
      CHECK(rtl.counters("ram").at(name).get<double>() ==
            Approx(count.get<double>()).margin(cycles_of(model) / 100));
    }
  }
  for (const auto& [name, count] : model.counters("ram").items()) {
    CAPTURE(name);
    if (std::ranges::count(scenario.waits, name) != 0) CHECK(count > 0);
    if (name.find(scenario.absent) != std::string::npos) CHECK(count == 0);
  }
}

TEST_CASE("the core and DMA do not wait for each other in different memories") {
  Options options = system_with(2, 0);
  for (const char* setting :
       {"own.type=memory", "own.address=0x30000000", "own.size=64KiB", "own.ports=1"}) {
    options.insert(options.end(), {"--set", setting});
  }
  const GuestProgram program =
      GuestProgram::assembly("li sp, 0x30001000" + kStartSorting + kScalarWork + kFinishSorting);
  const Run apart = program.run(options);
  CHECK(apart.status == 0);
  for (const auto& count : apart.counters("own")) CHECK(count == 0);
  CHECK_FALSE(apart.stats.at("blocks").contains("ram"));
}

}  // namespace pqvp::test
