// Whole firmware on TYRCA's model, on its RTL, and on both in lockstep.

#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {

#define TYRCA_FILLINGS_TEST(image, tags)                            \
  TEST_CASE(image " runs alike on model, RTL and lockstep", tags) { \
    check_fillings_agree(image, "tyrca");                           \
  }
TYRCA_FILLINGS_TEST("hqc-128-tyrca-paper", "")
TYRCA_FILLINGS_TEST("hqc-192-tyrca-paper", "[full]")
TYRCA_FILLINGS_TEST("hqc-256-tyrca-paper", "[full]")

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
