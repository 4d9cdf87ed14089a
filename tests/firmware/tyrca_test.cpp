// Whole firmware on TYRCA's model, on its RTL, and on both in lockstep.

#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {

PQVP_IMPLEMENTATIONS_TEST("hqc-128-tyrca-paper", "tyrca", "")
PQVP_IMPLEMENTATIONS_TEST("hqc-192-tyrca-paper", "tyrca", "[full]")
PQVP_IMPLEMENTATIONS_TEST("hqc-256-tyrca-paper", "tyrca", "[full]")

// A kernel that the linker failed to replace would still give the right answers.
TEST_CASE("tyrca-paper uses each of the three units") {
  const Image reference("hqc-128-reference");
  const Image accelerated("hqc-128-tyrca-paper");
  reference.succeed({});
  accelerated.succeed({});
  for (const std::string region :
       {"decaps/ring_product", "decaps/decode/reed_solomon", "decaps/sample_h"}) {
    CAPTURE(region);
    CHECK(4 * accelerated.cycles(region) < reference.cycles(region));
  }
}

}  // namespace pqvp::test
