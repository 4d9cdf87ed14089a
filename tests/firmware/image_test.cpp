// The compiled images against the known answers.

#include <firmware_lists.hpp>

#include "tests/firmware/host_kem.hpp"
#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

void check_decapsulation(const Image& image, const Record& record) {
  const auto cases = decapsulation_cases(image.scheme(), record);
  REQUIRE_FALSE(cases.empty());
  image.write("sk", record.secret_key);
  for (const DecapsulationCase& edge : cases) {
    CAPTURE(edge.name);
    image.write("ct", edge.ciphertext);
    if (edge.well_formed) {
      image.succeed({"decaps", "sk", "ct", "ss"});
      CHECK(to_hex(image.read("ss")) == to_hex(edge.shared_secret));
    } else {
      CHECK(image.run({"decaps", "sk", "ct", "ss"}).status == 1);
    }
  }
}

// The host build makes the ciphertext, because `encaps` cannot carry on with keypair's generator.
void check_noisy_key(const Image& image) {
  const HostKem kem(image.scheme());
  const nlohmann::json expected = known_answers(image.scheme()).at("noisy_key");
  Record record = kem.keypair(expected.at("count"));
  add_key_noise(image.scheme(), record);
  REQUIRE(kem.encaps(record));
  REQUIRE(sha256(record.ciphertext) == expected.at("ct_sha256").get<std::string>());
  image.write("sk", record.secret_key);
  image.write("ct", record.ciphertext);
  image.succeed({"decaps", "sk", "ct", "ss"});
  CHECK(to_hex(image.read("ss")) == expected.at("ss").get<std::string>());
}

void check_image(const std::string& name) {
  const Image image(name);
  const std::string text = image.succeed({});
  CHECK(sha256(text) == known_answers(image.scheme()).at("record_sha256").get<std::string>());
  check_decapsulation(image, parse_record(text));
  if (name.starts_with("hqc")) check_noisy_key(image);
  if (name.ends_with("-reference") || name.ends_with("-software") || name.ends_with("-bitmanip")) {
    CHECK(sha256(Image(name, Machine::kQemu).succeed({})) == sha256(text));
  }
}

void check_regions(const std::string& name, const Words& paths) {
  const Image image(name);
  image.succeed({});
  const nlohmann::json regions = image.stats().at("regions");
  for (const std::string& path : paths) {
    CAPTURE(path);
    CHECK(regions.contains(path));
  }
  // A region left open would put what follows it under the wrong parent.
  for (const auto& [path, figures] : regions.items()) {
    CAPTURE(path);
    CHECK(path.find("/encaps") == std::string::npos);
    CHECK(path.find("/decaps") == std::string::npos);
    if (path.ends_with("randombytes")) CHECK(path.find('/') == path.rfind('/'));
  }
}

}  // namespace

#define QUICK_TEST(image) \
  TEST_CASE(image " gives the known answers") { check_image(image); }
PQVP_FOR_SMALLEST_IMAGES(QUICK_TEST)
// Its rows end in the middle of a byte.
QUICK_TEST("mceliece6960119f-best")
QUICK_TEST("mceliece6960119f-software")
// The smallest set with plaintext confirmation.
QUICK_TEST("mceliece460896pc-best")

#define FULL_TEST(image) \
  TEST_CASE("image " image " gives the known answers", "[full]") { check_image(image); }
PQVP_FOR_LARGER_IMAGES(FULL_TEST)

TEST_CASE("McEliece images time the steps that the papers do") {
  check_regions("mceliece348864f-reference",
                {"keypair/randombytes", "keypair/sk_gen", "keypair/pk_gen/initialization",
                 "keypair/pk_gen/roots", "keypair/pk_gen/inversion", "keypair/pk_gen/zeroing",
                 "keypair/pk_gen/filling", "keypair/pk_gen/gaussian", "keypair/pk_gen/copy",
                 "keypair/controlbits", "encaps/randombytes", "encaps/gen_e", "encaps/syndrome",
                 "decaps/support_gen", "decaps/synd", "decaps/bm", "decaps/root"});
}

TEST_CASE("HQC images time the steps that the paper does") {
  check_regions(GENERATE("hqc-128-reference", "hqc-1-reference"),
                {"keypair/randombytes", "keypair/ring_product", "encaps/randombytes",
                 "encaps/ring_product", "encaps/encode", "decaps/ring_product", "decaps/encode",
                 "decaps/decode/reed_muller", "decaps/decode/reed_solomon"});
}

TEST_CASE("FrodoKEM images time the product with A apart from generating it") {
  check_regions("efrodokem-640-aes-reference",
                {"keypair/randombytes", "keypair/noise", "keypair/generate_a",
                 "keypair/matrix_product", "keypair/hash", "keypair/pack", "encaps/randombytes",
                 "encaps/generate_a", "encaps/matrix_product", "encaps/small_product",
                 "decaps/unpack", "decaps/small_product", "decaps/matrix_product"});
}

}  // namespace pqvp::test
