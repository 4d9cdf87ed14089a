// What lockstep and the checkers say of TYRCA's planted bugs.
#include "models/common/errors.hpp"
#include "rtl-cosim/lockstep/lockstep.hpp"
#include "tests/rtl-cosim/tyrca_bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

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
