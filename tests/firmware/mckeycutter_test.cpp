// The mckeycutter and sorter images: retries, speed, constant time, and runs in lockstep with the
// RTL.

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

constexpr auto kKeygenImage = "mceliece348864-mckeycutter";

nlohmann::json known_case(const std::string& scheme, unsigned count) {
  const nlohmann::json answers = known_answers(scheme);
  for (const nlohmann::json& entry : answers.at("cases")) {
    if (entry.at("count") == count) return entry;
  }
  FAIL("the vectors lack count " << count);
  return {};
}

void check_keys(const std::filesystem::path& folder, const nlohmann::json& expected) {
  CHECK(sha256(read_file(folder / "pk")) == expected.at("pk_sha256").get<std::string>());
  CHECK(sha256(read_file(folder / "sk")) == expected.at("sk_sha256").get<std::string>());
}

// Without --seed, the keys are those of count 0.
void check_first_keypair(const Image& image, const Words& options = {}) {
  image.succeed({"keypair", "pk", "sk"}, options);
  check_keys(image.folder(), known_case(image.scheme(), 0));
}

nlohmann::json block_stats(const Image& image) {
  return image.stats().at("blocks").at("mckeycutter");
}

void check_lockstep(const Words& options) {
  const Image image(kKeygenImage);
  check_first_keypair(image);
  const std::uint64_t model_cycles = image.cycles("keypair");
  check_first_keypair(image, options);
  CHECK(block_stats(image).at("compared") > 0);
  CHECK(image.cycles("keypair") == Approx(model_cycles).epsilon(0.001));
}

}  // namespace

TEST_CASE("mckeycutter goes on after an attempt with equal sort keys") {
  const Image image(kKeygenImage);
  check_record(parse_record(image.succeed({"kat", "--count", "903"})),
               known_case(image.scheme(), 903));
  CHECK(block_stats(image).at("counters").at("attempts") == 2);
}

TEST_CASE("mckeycutter makes the known keys in the larger field") {
  check_first_keypair(Image("mceliece460896-mckeycutter"));
}

TEST_CASE("mckeycutter's search in software goes on after a failed elimination") {
  const ScratchDir folder;
  const nlohmann::json expected = known_case("mceliece348864", 1);
  const Outcome outcome = run_pqvp({"run", PQVP_MCKEYCUTTER_RETRIES, "--quiet", "--", "keypair",
                                    "pk", "sk", "--seed", expected.at("seed")},
                                   {.directory = folder.path()});
  REQUIRE(outcome.status == 0);
  check_keys(folder.path(), expected);
}

TEST_CASE("mckeycutter makes a mceliece348864 key pair in at most 40 M cycles") {
  const Image image(kKeygenImage);
  check_first_keypair(image);
  CHECK(image.cycles("keypair") - image.cycles("keypair/randombytes") <= 40'000'000);

  const nlohmann::json job = image.stats().at("regions").at("keypair/pk_gen").at("counters");
  CHECK(job.at("mckeycutter").at("attempts") == 3);
  CHECK(100 * job.at("core").at("sleep_cycles").get<std::uint64_t>() >
        99 * image.cycles("keypair/pk_gen"));
}

// The cache is far smaller than the tables, so a secret address would show in the misses.
TEST_CASE("mckeycutter's control bits take the same time for any permutation") {
  const Image image(GENERATE(as<std::string>{}, kKeygenImage, "mceliece460896-mckeycutter"));
  const Words small_cache = {"--set", "cache.partitions=1", "--set",
                             "cache.lines_per_partition=32"};
  std::set<std::string> keys;
  std::set<std::uint64_t> cycles;
  for (char seed = 1; seed <= 3; ++seed) {
    image.succeed({"keypair", "pk", "sk", "--seed", seed_of(seed)}, small_cache);
    keys.insert(image.read("sk"));
    cycles.insert(image.cycles("keypair/controlbits"));
  }
  CHECK(keys.size() == 3);
  CHECK(cycles.size() == 1);
}

TEST_CASE("mckeycutter stops at an access fault on a platform without the block") {
  const Outcome outcome = run_pqvp({"run", Image(kKeygenImage).elf(), "--platform", "bare"});
  CHECK(outcome.status == 123);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, contains("access fault at address 0x48000"));
}

TEST_CASE("mckeycutter makes the known keys on the smallest array") {
  check_first_keypair(Image(kKeygenImage),
                      {"--set", "mckeycutter.array_size=32", "--set", "mckeycutter.stages=16"});
}

TEST_CASE("mckeycutter names the back end to use when the block has only its sorter") {
  const Outcome outcome = Image(kKeygenImage).run({}, {"--set", "mckeycutter.sorter_only=true"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, contains("it has only its sorter") && contains("back end `sorter`"));
}

TEST_CASE("sorter notices equal sort keys, and needs no more of the block than its sorter") {
  const Image image("mceliece348864-sorter");
  check_record(parse_record(image.succeed({"kat", "--count", "903"},
                                          {"--set", "mckeycutter.sorter_only=true"})),
               known_case(image.scheme(), 903));
  CHECK(image.stats().at("regions").at("keypair/sk_gen").at("calls") == 2);
}

TEST_CASE("mckeycutter's key job runs in lockstep") {
  check_lockstep({"--lockstep", "mckeycutter", "--rtl-from", "keypair/pk_gen"});
}

TEST_CASE("mckeycutter's whole key pair runs in lockstep", "[full]") {
  check_lockstep({"--lockstep", "mckeycutter"});
}

}  // namespace pqvp::test
