// Each back end, as compiled, under --check-leaks, --check-wiping and --check-uninitialised.
// compilers_test.cpp has the rest.

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

void check_for_leaks(const std::string& name) {
  const Image image(name);
  Words checks = name.ends_with("-paper") ? Words{"--check-leaks"} : leak_and_wiping_checks();
  checks.emplace_back("--check-uninitialised");
  const std::string text = image.succeed({}, checks);
  CHECK(sha256(text) == known_answers(image.scheme()).at("record_sha256").get<std::string>());
  CHECK(image.stats().at("leaks").at("secret_bytes") > 0);

  // Decapsulate from files, so that the key is marked as a real caller's is, and force a rejection.
  Record record = parse_record(text);
  flip_bit(record.ciphertext, 0);
  image.write("sk", record.secret_key);
  image.write("ct", record.ciphertext);
  image.succeed({"decaps", "sk", "ct", "ss"}, {"--check-leaks"});
  CHECK(image.stats().at("leaks").at("secret_bytes") > 0);
}

}  // namespace

#define LEAK_TEST(image) \
  TEST_CASE(image " leaks no secret") { check_for_leaks(image); }
LEAK_TEST("hqc-128-tyrca-paper")
LEAK_TEST("hqc-128-software")
LEAK_TEST("hqc-1-tyrca")
LEAK_TEST("hqc-1-best")
LEAK_TEST("hqc-128-bitmanip")
LEAK_TEST("mceliece348864-mckeycutter")
LEAK_TEST("mceliece348864f-sorter")
LEAK_TEST("mceliece348864f-cache")
LEAK_TEST("mceliece348864f-vector")
LEAK_TEST("mceliece348864-best")
LEAK_TEST("mceliece460896pc-best")
LEAK_TEST("efrodokem-640-shake-csram")
LEAK_TEST("efrodokem-640-shake-best")
LEAK_TEST("frodokem-640-aes-best")

// Its rows do not fill whole tiles and blocks, so it computes with padding and then discards that.
TEST_CASE("mceliece6960119f-cache uses no uninitialised memory", "[full]") {
  const Image image("mceliece6960119f-cache");
  image.succeed({}, {"--check-uninitialised"});
  CHECK(image.stats().at("uninitialised").at("findings").empty());
}

}  // namespace pqvp::test
