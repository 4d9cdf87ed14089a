// Cycles on `pqc`, for count 0 and without the test generator.

#include <fmt/format.h>

#include <sstream>

#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

class Measured {
 public:
  explicit Measured(const std::string& image) : run_(run_with_stats(image, isa_options(image))) {
    REQUIRE(run_.status == 0);
  }

  std::uint64_t cycles(const std::string& region) const {
    const nlohmann::json& regions = run_.stats.at("regions");
    const auto generator = regions.find(region + "/randombytes");
    const std::uint64_t all = regions.at(region).at("cycles");
    return generator == regions.end() ? all : all - generator->at("cycles").get<std::uint64_t>();
  }

 private:
  Run run_;
};

}  // namespace

// After an intended change, copy the rows that this prints into the file.
TEST_CASE("each back end takes the cycles that it used to") {
  if (skips_for_compiler()) return;
  std::istringstream table(read_file(PQVP_SOURCE_DIR "/tests/firmware/expected-cycles.txt"));
  int rows = 0;
  for (std::string row; std::getline(table, row);) {
    if (row.starts_with('#')) continue;
    const std::string image = row.substr(0, row.find(' '));
    const Measured measured(image);
    CHECK(fmt::format("{:36} {:11} {:10} {:10}", image, measured.cycles("keypair"),
                      measured.cycles("encaps"), measured.cycles("decaps")) == row);
    ++rows;
  }
  CHECK(rows > 0);
}

TEST_CASE("the tuned back ends meet their targets") {
  struct Target {
    Words images;
    std::vector<std::pair<std::string, double>> millions;
  };
  const Target targets[] = {
      {{"mceliece348864f-software"}, {{"keypair", 480}, {"encaps", 0.65}, {"decaps", 5.5}}},
      {{"mceliece348864f-cache"}, {{"keypair/pk_gen", 33}, {"keypair", 190}}},
      {{"mceliece348864f-vector"}, {{"keypair/pk_gen", 120}}},
      {{"mceliece348864-best"}, {{"keypair", 25}, {"encaps", 0.25}, {"decaps", 2.4}}},
      {{"hqc-128-software", "hqc-1-software"}, {{"keypair", 4}, {"encaps", 8.5}, {"decaps", 14}}},
      {{"hqc-128-tyrca", "hqc-1-tyrca"}, {{"keypair", 1.1}, {"encaps", 2.3}, {"decaps", 4}}},
      {{"efrodokem-640-shake-csram"}, {{"keypair/matrix_product", 2.2}}},
      {{"efrodokem-640-shake-best"}, {{"keypair", 5.5}}}};
  for (const Target& target : targets) {
    for (const std::string& image : target.images) {
      const Measured measured(image);
      for (const auto& [region, millions] : target.millions) {
        CAPTURE(image, region);
        CHECK(static_cast<double>(measured.cycles(region)) <= 1e6 * millions);
      }
    }
  }
}

}  // namespace pqvp::test
