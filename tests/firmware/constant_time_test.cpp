// Cycle counts of the compiled images must not depend on secrets. Most of these platforms have no
// cache, so this sees branches and divisions but not addresses.

#include <map>

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using Timings = std::map<std::string, std::uint64_t>;

// The regions whose time depends on a decision that is public by design.
Words exempt_regions(const std::string& scheme) {
  if (scheme.starts_with("mceliece")) {
    return {"keypair", "encaps", "encaps/gen_e", "keypair/randombytes", "encaps/randombytes"};
  }
  // NIST's generator branches on the carries of its counter.
  if (family_of(scheme) == "frodokem") return {"keypair/randombytes", "encaps/randombytes"};
  const bool round_4 = scheme.size() == std::string("hqc-128").size();
  return round_4 ? Words{} : Words{"keypair", "keypair/sample_key", "decaps", "decaps/sample_key"};
}

void add_timings(Timings& timings, const Image& image) {
  const nlohmann::json regions = image.stats().at("regions");
  const std::string field = family_of(image.scheme()) == "mceliece" ? "last_cycles" : "cycles";
  for (const auto& [path, figures] : regions.items()) {
    timings[path] = figures.at(field);
    const auto generator = regions.find(path + "/randombytes");
    if (generator != regions.end()) timings[path] -= generator->at(field).get<std::uint64_t>();
  }
}

// Runs an exchange, checks that rejection takes as long as acceptance, and returns the timings.
Timings time_exchange(const Image& image, char seed) {
  Timings timings;
  image.succeed({"keypair", "pk", "sk", "--seed", seed_of(seed)});
  add_timings(timings, image);
  image.succeed({"encaps", "pk", "ct", "sent", "--seed", seed_of(static_cast<char>(~seed))});
  add_timings(timings, image);
  image.succeed({"decaps", "sk", "ct", "ss"});
  add_timings(timings, image);
  REQUIRE(image.read("ss") == image.read("sent"));

  std::string nearly_right = image.read("ct");
  flip_bit(nearly_right, 0);
  // In a set with plaintext confirmation, this spoils only the hash.
  std::string wrong_at_end = image.read("ct");
  flip_bit(wrong_at_end, 8 * (wrong_at_end.size() - 1));
  std::string garbage = image.read("sk").substr(0, 500);
  garbage.resize(nearly_right.size() - 1, '\x5a');
  garbage += '\0';
  for (const std::string& ciphertext :
       {nearly_right, wrong_at_end, garbage, std::string(garbage.size(), '\0')}) {
    image.write("ct", ciphertext);
    image.succeed({"decaps", "sk", "ct", "ss"});
    REQUIRE(image.read("ss") != image.read("sent"));
    CHECK(image.cycles("decaps") == timings.at("decaps"));
  }

  for (const std::string& region : exempt_regions(image.scheme())) timings.erase(region);
  return timings;
}

void check_constant_time(const std::string& name) {
  const Image image(name);
  const Timings first = time_exchange(image, 1);
  const Timings second = time_exchange(image, 2);
  REQUIRE(first.size() > 10);
  for (const auto& [region, cycles] : first) {
    CAPTURE(region);
    CHECK(second.at(region) == cycles);
  }
}

}  // namespace

#define TIMING_TEST(image, tags) \
  TEST_CASE(image " takes the same time for any secret", tags) { check_constant_time(image); }
TIMING_TEST("mceliece348864f-reference", "")
TIMING_TEST("hqc-128-reference", "")
TIMING_TEST("hqc-128-tyrca-paper", "")
TIMING_TEST("hqc-1-reference", "")
TIMING_TEST("efrodokem-640-shake-reference", "")
TIMING_TEST("frodokem-640-aes-csram-paper", "")
TIMING_TEST("mceliece348864-reference", "[full]")
TIMING_TEST("mceliece6960119f-reference", "[full]")
TIMING_TEST("mceliece460896pcf-reference", "[full]")
TIMING_TEST("mceliece348864f-mckeycutter", "[full]")
TIMING_TEST("mceliece348864f-sorter", "[full]")
TIMING_TEST("hqc-256-reference", "[full]")
TIMING_TEST("hqc-256-tyrca-paper", "[full]")
TIMING_TEST("hqc-5-reference", "[full]")
TIMING_TEST("efrodokem-640-shake-csram-paper", "[full]")
TIMING_TEST("frodokem-976-aes-reference", "[full]")
TIMING_TEST("frodokem-1344-shake-reference", "[full]")

}  // namespace pqvp::test
