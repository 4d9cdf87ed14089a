// Each bug of planted_bugs.cmake, caught by the check that is meant for it.
#include "models/common/errors.hpp"
#include "rtl-cosim/lockstep/lockstep.hpp"
#include "tests/rtl-cosim/pin_bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

void run_random_mix(TyrcaBench& bench) {
  Dice random(1);
  for (int i = 0; i < 2000; ++i) bench.offload(random_request(random));
  bench.block().finish();
}

TEST_CASE("A random mix in lockstep catches the planted bugs") {
  const auto [bug, message] = GENERATE(table<std::string, std::string>({
      {"ring", "tyrca: result differs: RTL 0x"},
      {"gf", "tyrca: result differs: RTL 0x"},
      {"keccak", "tyrca: result differs: RTL 0x"},
      {"timing", "tyrca: cycle count differs: RTL 26, model 25"},
      {"protocol", "tyrca: the coprocessor broke the CV-X-IF rule \"result-fields\""},
  }));
  CAPTURE(bug);
  TyrcaBench bench(Implementation::Lockstep, "planted/tyrca-" + bug);
  CHECK_THAT(mismatch_from([&] { run_random_mix(bench); }), contains(message));
}

TEST_CASE("A mismatch gives both values") {
  TyrcaBench bench(Implementation::Lockstep, "planted/tyrca-gf");
  CHECK(mismatch_from([&] { bench.gf(TYRCA_GF_CLMUL3, 0x40, 0x2a); }) ==
        "tyrca: result differs: RTL 0x00000015, model 0x0000002a");
}

TEST_CASE("Lockstep catches a wrong state that no instruction has read") {
  TyrcaBench bench(Implementation::Lockstep, "planted/tyrca-ring");
  bench.ring(TYRCA_RING_HIGH, 0x80000000, 0x10);
  CHECK(mismatch_from([&] { bench.block().finish(); }) ==
        "tyrca: u of the final state differs: RTL 0x00000000, model 0x00000008");
}

TEST_CASE("The protocol checker also watches RTL that runs alone") {
  TyrcaBench bench(Implementation::Rtl, "planted/tyrca-protocol");
  CHECK_THAT(mismatch_from([&] { bench.keccak(TYRCA_KECCAK_WRITE); }),
             contains("has we = 1, but its issue had writeback = 0"));
}

TEST_CASE("A failed RTL assertion is a mismatch, and other instances carry on") {
  TyrcaBench bench(Implementation::Rtl, "planted/tyrca-assertion");
  TyrcaBench other(Implementation::Rtl, "planted/tyrca-assertion");
  CHECK_THAT(mismatch_from([&] { bench.keccak(TYRCA_KECCAK_READ, kKeccakWords); }),
             contains("tyrca: the RTL stopped") && contains("tyrca_keccak.sv") &&
                 contains("the Keccak index is out of range"));
  CHECK(other.ring(TYRCA_RING_LOW, 3, 3) == 5);
}

TEST_CASE("The watchdog ends the wait for a hung block") {
  TyrcaBench bench(Implementation::Rtl, "planted/tyrca-hang");
  CHECK_THAT(mismatch_from([&] { bench.keccak(TYRCA_KECCAK_PERMUTE); }),
             contains("tyrca: the RTL hangs: it accepted the instruction but has given no result"));
}

TEST_CASE("The pin bench catches execution before the commit, which a calm core cannot") {
  TyrcaBench lockstep(Implementation::Lockstep, "planted/tyrca-speculation");
  CHECK_NOTHROW(run_random_mix(lockstep));
  PinBench bench("planted/tyrca-speculation", 1);
  CHECK_THAT(mismatch_from([&] { bench.run(25'000); }), contains("pin bench:"));
}

class FixedAnswer final : public Block, private OffloadTarget {
 public:
  explicit FixedAnswer(const OffloadResponse& response) : response_(response) {}
  OffloadTarget* offload_target() override { return this; }
  std::vector<u32> save_state() const override { return {}; }
  void load_state(std::span<const u32> /*state*/) override {}
  Counters counters() const override { return {}; }

 private:
  OffloadResponse offload(const OffloadRequest& /*request*/) override { return response_; }

  OffloadResponse response_;
};

TEST_CASE("Lockstep compares acceptance and write-back for any block") {
  const auto compare = [](const OffloadResponse& rtl, const OffloadResponse& model) {
    const auto block = make_lockstep("other", std::make_unique<FixedAnswer>(rtl),
                                     std::make_unique<FixedAnswer>(model));
    return mismatch_from([&] { block->offload_target()->offload({}); });
  };
  CHECK(compare({.accepted = true}, {}) == "other: acceptance differs: RTL accepts, model rejects");
  CHECK(compare({.accepted = true}, {.accepted = true, .writes_rd = true}) ==
        "other: write-back differs: RTL does not write rd, model writes rd");
}

}  // namespace
}  // namespace pqvp::test
