// --waves from the command line, however the run ends.
#include <fmt/format.h>
#include <pqvp/encodings/tyrca.h>
#include <unistd.h>

#include <csignal>

#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/rtl-cosim/waves.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

constexpr char kImage[] = "hqc-128-tyrca-paper";

TEST_CASE("The command in a mismatch report writes waves that end with the mismatch") {
  const ScratchDir scratch;
  const Outcome first = run_pqvp(
      {"run", kImage, "--lockstep", "tyrca=" + plugin_path("planted/tyrca-ring").string()});
  REQUIRE(first.status == 122);
  const u64 cycle = std::stoull(first.err.substr(first.err.find("at cycle ") + 9));
  const std::size_t start = first.err.find('\n', first.err.find("For waves")) + 1;
  const std::string command = first.err.substr(start, first.err.find('\n', start) - start);

  CHECK(run_program({"sh", "-c", command}, {.directory = scratch.path()}).status == 122);
  const Waves waves(scratch / "mismatch.fst");
  CHECK(waves.cycles().front() >= cycle - 1000);
  // Instructions back to back take two edges each, but only one of the platform's cycles.
  CHECK(waves.last_cycle() > cycle);
  CHECK(waves.last_cycle() <= cycle + 4);
  const u64 result = waves.at("x_result_data_o", waves.last_cycle());
  CHECK_THAT(first.err, contains(fmt::format("RTL {:#010x}", result)));
}

TEST_CASE("Each block in RTL has waves of its own, complete at the cycle limit") {
  const ScratchDir scratch;
  const Outcome outcome = run_pqvp({"run", kImage, "--rtl", "core,cache", "--max-cycles", "3000",
                                    "--waves", scratch / "w.fst", "--waves-cycles", "0-1999"});
  CHECK(outcome.status == 124);
  const Waves core(scratch / "w.core.fst");
  CHECK(core.cycles().size() == 2000);
  CHECK(core.last_cycle() == 1999);
  CHECK(core.at("boot_addr_i", 0) == 0x80000000);

  // Both files have the same time axis.
  const Waves cache(scratch / "w.cache.fst");
  const u64 first = cache.cycles().front();
  CHECK(core.at("data_req_o", first - 1) == 0);
  CHECK(core.at("data_req_o", first) == 1);
  CHECK(core.at("data_addr_o", first) == cache.at("core_addr_i", first));
}

TEST_CASE("Waves of a region begin with it") {
  const ScratchDir scratch;
  const Run run = run_with_stats(kImage, {"--rtl", "tyrca", "--max-cycles", "420000", "--waves",
                                          scratch / "w.fst", "--waves-region", "ring_product"});
  const Waves waves(scratch / "w.fst");
  REQUIRE(waves.cycles().size() > 10);
  // Before the region, TYRCA only hashes.
  for (const u64 cycle : waves.cycles()) {
    if (waves.at("x_issue_valid_i", cycle) == 0) continue;
    REQUIRE(bits(static_cast<u32>(waves.at("x_issue_instr_i", cycle)), 14, 12) == TYRCA_UNIT_RING);
  }
}

TEST_CASE("Stalls and waves leave the output of a whole image as it is", "[full]") {
  const ScratchDir scratch;
  const Outcome outcome =
      run_pqvp({"run", kImage, "--lockstep", "tyrca,cache", "--stalls", "1", "--waves",
                scratch / "w.fst", "--waves-cycles", "0-500000", "--", "kat"});
  CHECK(outcome.status == 0);
  CHECK(outcome.out == run_pqvp({"run", kImage, "--", "kat"}).out);
  CHECK(Waves(scratch / "w.tyrca.fst").last_cycle() <= 500000);
}

TEST_CASE("Ctrl-C leaves complete waves") {
  const ScratchDir scratch;
  const auto interrupt = [](int pid, const std::filesystem::path& output) {
    while (std::filesystem::file_size(output) == 0) usleep(1000);
    kill(pid, SIGINT);
  };
  const Run run =
      GuestProgram::assembly(
          "li t0, 100; 1: addi t0, t0, -1; bnez t0, 1b\n"
          "li t0, 0x10000000; 1: sb t0, 0(t0); j 1b")
          .run({"--rtl", "core", "--waves", scratch / "w.fst", "--waves-cycles", "0-99"},
               {.while_running = interrupt});
  CHECK(run.status == 130);
  CHECK(Waves(scratch / "w.fst").cycles().size() == 100);
}

}  // namespace
}  // namespace pqvp::test
