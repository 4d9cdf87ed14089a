// The csram-paper images: their gain, and whole runs on the C-SRAM's RTL.

#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {

PQVP_IMPLEMENTATIONS_TEST("efrodokem-640-shake-csram-paper", "csram", "")
PQVP_IMPLEMENTATIONS_TEST("efrodokem-640-aes-csram-paper", "csram", "[full]")
PQVP_IMPLEMENTATIONS_TEST("frodokem-640-shake-csram-paper", "csram", "[full]")
PQVP_IMPLEMENTATIONS_TEST("frodokem-640-aes-csram-paper", "csram", "[full]")

TEST_CASE("csram-paper makes each matrix product at least four times quicker") {
  const Image reference("efrodokem-640-aes-reference");
  const Image accelerated("efrodokem-640-aes-csram-paper");
  reference.succeed({});
  accelerated.succeed({});
  const nlohmann::json before = reference.stats().at("regions");
  const nlohmann::json after = accelerated.stats().at("regions");
  for (const std::string region :
       {"keypair/matrix_product", "encaps/matrix_product", "decaps/matrix_product"}) {
    CAPTURE(region);
    CHECK(4 * after.at(region).at("cycles").get<std::uint64_t>() <= before.at(region).at("cycles"));
  }

  // Three products with A and three small ones, in eight lanes.
  CHECK(accelerated.stats().at("blocks").at("csram").at("counters").at("multiply_accumulates") ==
        3 * (640 * 640 + 8 * 640));
}

}  // namespace pqvp::test
