// What the blocks' waves hold.
#include "tests/rtl-cosim/waves.hpp"

#include <algorithm>

#include "tests/rtl-cosim/cache_bench.hpp"
#include "tests/rtl-cosim/csram_bench.hpp"
#include "tests/rtl-cosim/tyrca_bench.hpp"
#include "tests/rtl-cosim/vector/bench.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace pqvp::test {
namespace {

using enum Implementation;
using Cycles = std::vector<u64>;

struct Recording {
  ScratchDir scratch;
  u64 cycle = 0;
  WaveWindow window{&cycle};
  std::string file = scratch / "waves.fst";
  WaveFile wave_file{.path = [this] { return file; }};
  CosimOptions options{.wave_window = &window, .wave_file = &wave_file};

  auto files() const {
    return std::distance(std::filesystem::directory_iterator(scratch.path()), {});
  }
};

TEST_CASE_METHOD(Recording, "Waves hold pins and registers at the platform's cycles") {
  {
    TyrcaBench bench(Lockstep, "tyrca", options);
    cycle = 5'000'000'000;
    bench.ring(TYRCA_RING_LOW, 3, 7);
    // The platform has moved on by less than the RTL has, and time must not go back.
    cycle += 1;
    bench.gf(TYRCA_GF_CLMUL3, 0x40, 0x2a);
    cycle += 99;
    bench.keccak(TYRCA_KECCAK_READ, 49);
  }
  const Waves waves(file);
  const u64 first = 5'000'000'000;
  CHECK(waves.cycles() == Cycles{first, first + 1, first + 2, first + 3, first + 100, first + 101});
  CHECK(waves.at("x_issue_instr_i", first) == encode(TYRCA_UNIT_RING, TYRCA_RING_LOW));
  CHECK(waves.at("x_result_valid_o", first) == 0);
  CHECK(waves.at("x_result_valid_o", first + 1) == 1);
  CHECK(waves.at("x_result_data_o", first + 1) == 9);
  CHECK(waves.at("x_result_data_o", first + 3) == 0x2a);
  CHECK(waves.at("u_keccak.index_i", first + 101) == 49);
  CHECK(files() == 1);
}

TEST_CASE_METHOD(Recording, "The vector unit's waves hold its memory port") {
  {
    vector::Bench bench(Rtl, options);
    cycle = 10;
    bench.run(vector::encode("vl1re8.v", 1, 0, 1), vector::Bench::kRam + 3);
  }
  const Waves waves(file);
  CHECK(waves.cycles() == Cycles{10, 11, 12, 13, 14, 15, 16});
  CHECK(waves.at("data_be_o", 11) == 0b1000);
  CHECK(waves.at("data_rdata_i", 13) == 0x0706'0504);
  CHECK(waves.at("u_load_store.in_flight_q", 13) == 1);
  CHECK(waves.at("x_result_valid_o", 16) == 1);
}

TEST_CASE_METHOD(Recording, "Waves keep to the cycle range and the region") {
  window.first_cycle = 11;
  window.last_cycle = 40;
  {
    TyrcaBench bench(Rtl, "tyrca", options);
    for (cycle = 0; cycle <= 50; cycle += 10) {
      window.in_region = cycle != 20;
      bench.ring(TYRCA_RING_LOW, static_cast<u32>(cycle), 1);
    }
  }
  const Waves waves(file);
  CHECK(waves.cycles() == Cycles{11, 30, 31, 40});
  CHECK(waves.at("x_result_data_o", 31) == 30);
}

TEST_CASE_METHOD(Recording, "The cache's waves have its ports but not its arrays") {
  {
    CacheBench bench(Rtl, small_cache(), "cache", options);
    cycle = 7;
    REQUIRE(bench.load(32) == 10);
  }
  const Waves waves(file);
  CHECK(waves.cycles().front() == 7);
  CHECK(waves.at("core_gnt_o", 16) == 0);
  CHECK(waves.at("core_gnt_o", 17) == 1);
  CHECK(waves.at("refill_addr_o", 8) == kRamBase + 32);
  CHECK(std::ranges::none_of(waves.names(), [](const std::string& name) {
    return name.starts_with("u_data.lines_q") || name.starts_with("u_tags.entries_q");
  }));
}

TEST_CASE_METHOD(Recording, "The C-SRAM's waves show its work in the cycles between requests") {
  {
    CsramBench bench(Rtl, 1024, "csram", options);
    cycle = bench.cycle = 10;
    bench.issue({.opcode = 0x10, .d = 3, .a = 7});
    cycle = bench.cycle = 100;
    bench.transfer(Access::Read, kCsramBase + 3 * kCsramLine);
    bench.block().finish();
  }
  const Waves waves(file);
  CHECK(waves.cycles() == Cycles{10, 11, 12, 13, 14, 15, 16, 100, 101});
  CHECK(waves.at("write_back_o", 16) == 1);
  CHECK(waves.at("core_rdata_o", 101) == 0x0707'0707);
}

TEST_CASE_METHOD(Recording, "Waves include the cycle that broke a rule or an assertion") {
  const std::string bug = GENERATE("protocol", "assertion");
  const u32 index = bug == "assertion" ? kKeccakWords : 0;
  CHECK_THROWS_AS(
      TyrcaBench(Rtl, "planted/tyrca-" + bug, options).keccak(TYRCA_KECCAK_WRITE, index), Mismatch);
  const Waves waves(file);
  CHECK(waves.last_cycle() == 1);
  CHECK(waves.at("x_result_valid_o", 1) == 1);
  CHECK(waves.at("u_keccak.index_i", 1) == index);
}

TEST_CASE_METHOD(Recording, "Closing the waves says whether they were written") {
  const bool can_be_written = GENERATE(true, false);
  if (!can_be_written) file = scratch / "absent/waves.fst";
  TyrcaBench bench(Rtl, "tyrca", options);
  bench.keccak(TYRCA_KECCAK_PERMUTE);
  CHECK(wave_file.close().value_or("") == (can_be_written ? "" : "No such file or directory"));
  if (can_be_written) CHECK(Waves(file).cycles().size() == 26);
}

TEST_CASE_METHOD(Recording, "Every kind of stall shows on the cache's pins") {
  options.stall_seed = 1;
  {
    CacheBench bench(Rtl, small_cache({{"refill_cycles", 6}, {"write_back_cycles", 6}}), "cache",
                     options);
    for (u32 i = 0; i < 100; ++i) {
      bench.store(i % 2 * 1024);
      bench.configure(4, 3);
    }
  }
  const Waves waves(file);
  std::map<std::string, unsigned> seen;
  for (const u64 now : waves.cycles()) {
    const auto is = [&](const std::string& pin) { return waves.at(pin, now) != 0; };
    const auto next = [&](const std::string& pin) { return waves.at(pin, now + 1); };
    const bool waits = is("x_issue_valid_i") && !is("x_issue_ready_o");
    seen["late operand"] += waits && waves.at("x_register_rs_valid_i", now) != 7;
    seen["withdrawal"] += waits && next("x_issue_id_i") != waves.at("x_issue_id_i", now);
    const bool late_verdict = is("x_commit_valid_i") && !is("x_issue_valid_i");
    seen["late commit"] += late_verdict && !is("x_commit_kill_i");
    seen["kill"] += late_verdict && is("x_commit_kill_i") && is("held");
    seen["stalled result"] += is("x_result_valid_o") && !is("x_result_ready_i");
    seen["late request"] += !is("core_req_i") && is("core_we_i");
    for (const std::string port : {"refill", "evict"}) {
      seen[port + " grant"] += is(port + "_req_o") && !is(port + "_gnt_i");
      seen[port + " response"] +=
          is(port + "_req_o") && is(port + "_gnt_i") && next(port + "_rvalid_i") == 0;
    }
  }
  for (const auto& [kind, count] : seen) {
    CAPTURE(kind);
    CHECK(count > 0);
  }
}

}  // namespace
}  // namespace pqvp::test
