#include <fmt/ranges.h>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

// The expected figures were measured on the CV32E40P's RTL; each file says how.
namespace pqvp::test {
namespace {

nlohmann::json read_json(const std::string& name) {
  return nlohmann::json::parse(read_file(PQVP_SOURCE_DIR "/tests/vp/" + name));
}

// Each probe runs for 100 and for 200 rounds, so the difference is 100 whole rounds.
std::string probe_source(const nlohmann::json& probe, std::size_t index, int rounds) {
  return fmt::format(R"(
    .data
  name_{0}_{1}: .asciz "{0}-{1}"
    .text
    li a1, 0x12345678
    li a2, 3
    li t1, {1}
    la t2, name_{0}_{1}
    slti x0, t2, 1
  1:
    {2}
    addi t1, t1, -1
    bnez t1, 1b
    slti x0, x0, 2
  )",
                     index, rounds,
                     fmt::join(probe.at("body").get<std::vector<std::string>>(), "\n"));
}

// Sends each corner's count of cycles to the UART, in two bytes.
std::string corners_source(const std::vector<nlohmann::json>& corners) {
  std::string source = R"(
    j start
    .balign 256
  skip:
    csrr t2, mepc; addi t2, t2, 4; csrw mepc, t2; mret
    .balign 256
  acknowledge:
    sw zero, 0(t3); nop; nop; nop; nop; mret
  start:
    li t3, 0x2000000; li t4, 1; li t5, -1; li a1, 77; li a2, 3
  )";
  for (const nlohmann::json& corner : corners) {
    source += fmt::format(R"(
      csrw mcountinhibit, t5; csrw mcycle, zero
      csrw mstatus, zero; csrw mie, zero; sw zero, 0(t3); la t0, skip; csrw mtvec, t0
      li t1, 100; {}
      csrw mcountinhibit, zero
    1:
      {}
      addi t1, t1, -1; bnez t1, 1b
      csrw mcountinhibit, t5
      csrr t0, mcycle; li t2, 0x10000000; sb t0, 0(t2); srli t0, t0, 8; sb t0, 0(t2)
    )",
                          corner.value("setup", ""), corner.at("body").get<std::string>());
  }
  return source + "li a0, 0";
}

}  // namespace

TEST_CASE("cycles equal the real core's around jumps, traps and wfi", "[core]") {
  const nlohmann::json measured = read_json("core-corners.json");
  std::vector<nlohmann::json> corners;
  for (const nlohmann::json& set : measured.at("sets")) {
    corners.insert(corners.end(), set.at("corners").begin(), set.at("corners").end());
  }
  REQUIRE(corners.size() == 75);
  const GuestProgram program = GuestProgram::assembly(corners_source(corners), "rv32im");
  const nlohmann::json counters = program.run({"--platform", "bare"}).counters("core");
  for (const auto& [option, engine] : {std::pair{"--engine", "translate"},
                                       {"--engine", "interpret"},
                                       {"--rtl", "core"},
                                       {"--lockstep", "core"}}) {
    const Run run = program.run({"--platform", "bare", option, engine});
    INFO(option << " " << engine << "\n" << run.err);
    REQUIRE(run.status == 0);
    REQUIRE(run.out.size() == 2 * corners.size());
    const auto byte = [&run](std::size_t at) { return static_cast<unsigned char>(run.out[at]); };
    for (std::size_t i = 0; i < corners.size(); ++i) {
      INFO(corners[i].at("name"));
      CHECK(byte(2 * i) + 256 * byte(2 * i + 1) == corners[i].at("cycles").get<int>());
    }
    for (const char* name : {"load_use_hazards", "jalr_hazards", "fetch_wait_cycles"}) {
      INFO(name);
      CHECK(run.counters("core").at(name) == counters.at(name));
    }
  }
}

TEST_CASE("cycles equal every probe of the real core", "[core]") {
  const nlohmann::json probes = read_json("core-timing.json").at("probes");
  REQUIRE(probes.size() == 55);
  std::string source;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    source += probe_source(probes[i], i, 100) + probe_source(probes[i], i, 200);
  }
  const GuestProgram program = GuestProgram::assembly(source, "rv32im");
  for (const auto& [option, engine] :
       {std::pair{"--engine", "translate"}, {"--engine", "interpret"}, {"--rtl", "core"}}) {
    const nlohmann::json regions =
        program.run({"--platform", "bare", option, engine}).stats["regions"];
    for (std::size_t i = 0; i < probes.size(); ++i) {
      const auto cycles = [&](int rounds) {
        return regions.at(fmt::format("{}-{}", i, rounds)).at("cycles").get<int>();
      };
      INFO(engine << ": " << probes[i].at("name"));
      CHECK(cycles(200) - cycles(100) == 100 * probes[i].at("cycles").get<int>());
    }
  }
}

TEST_CASE("whole programs take the real core's cycles, to within the pipeline's fill", "[core]") {
  const std::string folder = PQVP_SOURCE_DIR "/tests/vp/core-programs/";
  const nlohmann::json programs = read_json("core-programs/cycles.json").at("programs");
  const ScratchDir scratch;
  // The measured cycles hold only for the code that one compiler version generates.
  const bool is_measured_compiler =
      run_program({"riscv64-unknown-elf-gcc", "-dumpversion"}).out.starts_with("12.2");
  for (const nlohmann::json& expected : programs) {
    INFO(expected);
    cross_compile({"-march=" + expected.at("march").get<std::string>(), "-mabi=ilp32", "-O2",
                   "-nostdlib", "-ffreestanding", "-mno-relax", "-T", folder + "link.ld",
                   folder + "start.S", folder + "programs.c", "-o", scratch / "program.elf",
                   "-DKERNEL=" + expected.at("kernel").get<std::string>()});
    for (const auto& [option, value] :
         {std::pair{"--engine", "interpret"}, {"--lockstep", "core"}}) {
      const Run run =
          run_with_stats(scratch / "program.elf", {"--platform", "bare", option, value});
      CHECK(run.status == expected.at("exit_code"));
      if (!is_measured_compiler) continue;
      CHECK(std::abs(run.stats.at("cycles").get<int>() - expected.at("cycles").get<int>()) <= 2);
    }
  }
}

TEST_CASE("single-cycle timing takes one cycle an instruction") {
  const Run run = GuestProgram::assembly(R"(
    li t1, 100
  1:
    lw a1, 1(sp)
    div a2, a1, t1
    csrr a3, mcycle
    addi t1, t1, -1
    bnez t1, 1b
  )")
                      .run({"--platform", "bare", "--set", "core.timing=single-cycle"});
  CHECK(run.stats.at("instructions") > 500);
  CHECK(run.stats.at("cycles") == run.stats.at("instructions"));
}

}  // namespace pqvp::test
