// The SDK's cache instructions, the cache-paper images, and McEliece's ways to encrypt.

#include <firmware_lists.hpp>
#include <map>

#include "tests/firmware/host_kem.hpp"
#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

const Words kVariants = {"reference", "no-id", "cache", "transposed", "transposed-cache"};

Words cache_settings(const Words& settings) {
  Words options;
  for (const std::string& setting : settings) {
    options.insert(options.end(), {"--set", "cache." + setting});
  }
  return options;
}

Outcome run_cache_probe(const Words& settings, const Words& arguments = {}) {
  Words command = cache_settings(settings);
  command.insert(command.begin(), {"run", PQVP_CACHE_PROBE, "--platform", "compute-cache"});
  command.emplace_back("--");
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_pqvp(command);
}

std::uint64_t slow_instructions(const Image& image) {
  return image.stats().at("blocks").at("cache").at("counters").at("slow_instructions");
}

void check_digest(const Image& image, const Words& arguments, const Words& settings = {}) {
  CAPTURE(arguments, settings);
  CHECK(sha256(image.succeed(arguments, cache_settings(settings))) ==
        known_answers(image.scheme()).at("record_sha256").get<std::string>());
}

// Leaves count 0's public key in `pk`, and returns the ciphertext that the host makes for `seed`.
std::string expected_ciphertext(const Image& image, char seed) {
  const HostKem kem(image.scheme());
  Record record = kem.keypair(0);
  image.write("pk", record.public_key);
  kem.seed_generator(std::string(record.seed.size(), seed));
  REQUIRE(kem.encaps(record));
  return to_hex(record.ciphertext);
}

std::string encrypt(const Image& image, const std::string& variant, char seed,
                    const Words& settings = {}) {
  image.succeed({"encaps", "pk", "ct", "ss", "--seed", seed_of(seed), "--variant", variant},
                cache_settings(settings));
  return to_hex(image.read("ct"));
}

void check_variants(const std::string& scheme) {
  const Image image(scheme + "-cache-paper");
  const std::string expected = expected_ciphertext(image, 1);
  for (const std::string size : {"lines_per_partition=16", "lines_per_partition=1024"}) {
    for (const std::string& variant : kVariants) {
      CAPTURE(size, variant);
      CHECK(encrypt(image, variant, 1, {size}) == expected);
      CHECK(slow_instructions(image) == 0);
    }
  }
}

const std::vector<Words> kOtherGeometries = {
    {"line_size=16", "partitions=1", "lines_per_partition=16"},
    {"line_size=16", "partitions=4", "lines_per_partition=32"},
    {"line_size=32", "banks=2", "partitions=16", "lines_per_partition=16"},
    {"line_size=256", "banks=8", "partitions=32", "lines_per_partition=16"},
    {"associativity=4", "lines_per_partition=16"}};

}  // namespace

TEST_CASE("the SDK's cache instructions agree with plain C") {
  const Outcome paper = run_cache_probe({});
  CHECK(paper.out == "64 8 524288\n1199 checks\n");
  CHECK(paper.status == 0);
  const Outcome small = run_cache_probe({"line_size=16", "partitions=2", "lines_per_partition=16"});
  CHECK(small.out == "16 2 512\n1199 checks\n");
}

TEST_CASE("a line count that no instruction can hold is illegal") {
  const Outcome outcome = run_cache_probe({}, {"too-many"});
  CHECK(outcome.status == 123);
  CHECK_THAT(outcome.err, contains("pqvp_cset"));
}

TEST_CASE("mceliece348864-cache-paper gives the published digest with every variant") {
  const Image image("mceliece348864-cache-paper");
  for (const std::string& variant : kVariants) {
    check_digest(image, {"kat", "--variant", variant});
    CHECK(slow_instructions(image) == 0);
    const nlohmann::json regions = image.stats().at("regions");
    CHECK(regions.contains("transpose") == variant.starts_with("transposed"));
    CHECK(regions.contains("pad") == variant.ends_with("cache"));
  }
}

TEST_CASE("cache-paper makes keys in the smallest cache without the slow path") {
  const Image image("mceliece348864-cache-paper");
  check_digest(image, {}, {"lines_per_partition=16"});
  CHECK(slow_instructions(image) == 0);
  CHECK(image.stats().at("regions").contains("pad"));
}

TEST_CASE("the variants agree with the host, without the slow path") {
  check_variants("mceliece348864");
}

TEST_CASE("the variants in the cache work on other geometries") {
  const Image image("mceliece348864-cache-paper");
  const std::string expected = expected_ciphertext(image, 1);
  for (const Words& settings : kOtherGeometries) {
    CAPTURE(settings);
    CHECK(encrypt(image, "cache", 1, settings) == expected);
    CHECK(encrypt(image, "transposed-cache", 1, settings) == expected);
  }
}

// In a small cache, an address that depended on the error would show in the misses.
TEST_CASE("each variant takes the same time for any error") {
  const Image image("mceliece348864-cache-paper");
  expected_ciphertext(image, 1);
  std::map<std::string, std::uint64_t> cycles;
  for (const std::string& variant : kVariants) {
    CAPTURE(variant);
    const std::string first = encrypt(image, variant, 1, {"lines_per_partition=16"});
    cycles[variant] = image.cycles("encaps/syndrome");
    CHECK(encrypt(image, variant, 2, {"lines_per_partition=16"}) != first);
    CHECK(image.cycles("encaps/syndrome") == cycles[variant]);
  }
  // Right answers alone would not show that each variant runs its own code.
  CHECK(cycles["no-id"] < cycles["reference"]);
  CHECK(cycles["cache"] < cycles["no-id"]);
  CHECK(cycles["transposed"] < cycles["reference"]);
  CHECK(cycles["transposed-cache"] < cycles["cache"]);
}

TEST_CASE("elimination in the cache takes the same time for any key") {
  const Image image("mceliece348864-cache-paper");
  const Words options = cache_settings({"lines_per_partition=64"});
  image.succeed({"keypair", "pk", "sk", "--seed", seed_of(1)}, options);
  const std::uint64_t first = image.cycles("keypair/pk_gen/gaussian");
  image.succeed({"keypair", "pk", "sk", "--seed", seed_of(2)}, options);
  CHECK(image.cycles("keypair/pk_gen/gaussian") == first);
}

TEST_CASE("a reference image has the variants that need no cache") {
  const Image image("mceliece348864-reference");
  const std::string expected = expected_ciphertext(image, 1);
  CHECK(encrypt(image, "no-id", 1) == expected);
  CHECK(encrypt(image, "transposed", 1) == expected);
}

TEST_CASE("an image refuses a variant that it lacks, and lists those it has") {
  const auto check_refused = [](const char* image, const Words& arguments, const char* message) {
    const Outcome outcome = Image(image).run(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, contains(message));
  };
  check_refused("mceliece348864-cache-paper", {"kat", "--variant", "fast"},
                "no variant 'fast'; it has cache (the default), reference, no-id, transposed, "
                "transposed-cache\n");
  check_refused("mceliece348864-reference", {"encaps", "pk", "ct", "ss", "--variant=cache"},
                "no variant 'cache'; it has reference (the default), no-id, transposed\n");
  check_refused("mceliece348864-reference", {"keypair", "pk", "sk", "--variant=no-id"},
                "keypair has no option");
  check_refused("hqc-128-reference", {"kat", "--variant=reference"}, "hqc-128 has no variants");
}

TEST_CASE("cache-paper makes keys on other geometries", "[full]") {
  const Image image("mceliece348864-cache-paper");
  for (const Words& settings : kOtherGeometries) check_digest(image, {}, settings);
}

#define FULL_CACHE_TEST(scheme)                                                             \
  TEST_CASE(scheme "-cache-paper works with every variant and size", "[full]") {            \
    check_variants(scheme);                                                                 \
    const Image image(scheme "-cache-paper");                                               \
    check_digest(image, {"kat", "--variant=transposed-cache"}, {"lines_per_partition=16"}); \
    CHECK(slow_instructions(image) == 0);                                                   \
  }
PQVP_FOR_MCELIECE_PLAIN_SCHEMES(FULL_CACHE_TEST)

}  // namespace pqvp::test
