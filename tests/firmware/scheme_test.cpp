// The schemes' portable code on the host, against the known answers.

#include <algorithm>
#include <firmware_lists.hpp>
#include <numeric>
#include <random>

#include "tests/firmware/host_kem.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace pqvp::test {
namespace {

using Coder = void(std::uint8_t* out, const std::uint8_t* in);

Record run_kem(const HostKem& kem, unsigned count) {
  Record record = kem.keypair(count);
  std::string received;
  REQUIRE(kem.encaps(record));
  REQUIRE(kem.decaps(received, record.ciphertext, record.secret_key));
  CHECK(to_hex(received) == to_hex(record.shared_secret));
  return record;
}

void check_cases(const std::string& scheme) {
  const HostKem kem(scheme);
  const nlohmann::json answers = known_answers(scheme);
  std::size_t decapsulated = 0;
  for (const auto& expected : answers.at("cases")) {
    const Record record = run_kem(kem, expected.at("count"));
    check_record(record, expected);
    if (record.count == 0)
      CHECK(sha256(record_text(record)) == answers.at("record_sha256").get<std::string>());

    for (const DecapsulationCase& edge : decapsulation_cases(scheme, record)) {
      CAPTURE(edge.name);
      std::string secret;
      CHECK(kem.decaps(secret, edge.ciphertext, record.secret_key) == edge.well_formed);
      CHECK(to_hex(secret) == to_hex(edge.shared_secret));
      ++decapsulated;
    }
  }
  CHECK(decapsulated >= 4);
}

void check_published_records(const std::string& scheme) {
  const HostKem kem(scheme);
  const nlohmann::json answers = known_answers(scheme);
  std::string text;
  for (unsigned count = 0; count < answers.at("records"); ++count) {
    if (count > 0) text += '\n';
    text += record_text(run_kem(kem, count));
  }
  CHECK(sha256(text) == answers.at("records_sha256").get<std::string>());
}

void check_noisy_key(const std::string& scheme) {
  const HostKem kem(scheme);
  const nlohmann::json expected = known_answers(scheme).at("noisy_key");
  Record record = kem.keypair(expected.at("count"));
  add_key_noise(scheme, record);
  REQUIRE(kem.encaps(record));
  CHECK(sha256(record.ciphertext) == expected.at("ct_sha256").get<std::string>());
  std::string secret;
  REQUIRE(kem.decaps(secret, record.ciphertext, record.secret_key));
  CHECK(to_hex(secret) == expected.at("ss").get<std::string>());
}

std::string with_wrong_bytes(std::string word, std::size_t wrong, std::mt19937& random) {
  std::vector<std::size_t> places(word.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::shuffle(places, random);
  for (std::size_t i = 0; i < wrong; ++i)
    raw(word)[places[i]] ^= static_cast<std::uint8_t>(random() % 255 + 1);
  return word;
}

void check_reed_solomon(const std::string& scheme) {
  const HostKem kem(scheme);
  auto* encode = kem.function<Coder>("hqc_reed_solomon_encode");
  auto* decode = kem.function<Coder>("hqc_reed_solomon_decode");
  const nlohmann::json cases = known_answers(scheme).at("rs_decode");
  std::string message = bytes_of(cases.at(0).at("message"));
  std::string codeword = bytes_of(cases.at(0).at("received"));
  std::string decoded = message;

  for (const auto& entry : cases) {
    decode(raw(decoded), raw(bytes_of(entry.at("received"))));
    CHECK(to_hex(decoded) == entry.at("message").get<std::string>());
  }

  // Past what it can correct, the decoder need only stay in bounds.
  const std::size_t correctable = (codeword.size() - message.size()) / 2;
  std::mt19937 random(1);
  for (std::size_t trial = 0; trial < 4 * codeword.size(); ++trial) {
    const std::size_t wrong = trial % codeword.size();
    CAPTURE(trial, wrong);
    std::ranges::generate(message, [&] { return static_cast<char>(random()); });
    encode(raw(codeword), raw(message));
    decode(raw(decoded), raw(with_wrong_bytes(codeword, wrong, random)));
    if (wrong <= correctable) REQUIRE(to_hex(decoded) == to_hex(message));
  }
}

}  // namespace

#define ANSWER_TESTS(scheme)                                                                   \
  TEST_CASE("host " scheme " gives the known answers and rejections") { check_cases(scheme); } \
  TEST_CASE("host " scheme " gives the published records", "[full]") {                         \
    check_published_records(scheme);                                                           \
  }
PQVP_FOR_FRODO_SCHEMES(ANSWER_TESTS)

#define HQC_TESTS(scheme)                                                                  \
  ANSWER_TESTS(scheme)                                                                     \
  TEST_CASE("host " scheme " decapsulates under a noisy key") { check_noisy_key(scheme); } \
  TEST_CASE("host " scheme " corrects Reed-Solomon errors") { check_reed_solomon(scheme); }
PQVP_FOR_HQC_R4_SCHEMES(HQC_TESTS)
PQVP_FOR_HQC_V5_SCHEMES(HQC_TESTS)

#define MCELIECE_TESTS(scheme)                                                        \
  TEST_CASE("host " scheme " gives the published records and edge cases", "[full]") { \
    check_cases(scheme);                                                              \
    check_published_records(scheme);                                                  \
  }
PQVP_FOR_MCELIECE_SCHEMES(MCELIECE_TESTS)

#define CONFIRMATION_TEST(scheme)                                                \
  TEST_CASE("host " scheme " gives the known answer and rejections", "[full]") { \
    check_cases(scheme);                                                         \
  }
PQVP_FOR_MCELIECE_PC_SCHEMES(CONFIRMATION_TEST)

TEST_CASE("plaintext confirmation rejects each wrong part, and refuses padding bits") {
  check_cases("mceliece6960119pcf");
}

TEST_CASE("host mceliece348864 gives the known answers, also after equal sort keys") {
  check_cases("mceliece348864");
}

TEST_CASE("host mceliece348864f gives the known answers") { check_cases("mceliece348864f"); }

// This set has the larger field, and neither its pivot window nor T starts on a byte boundary.
TEST_CASE("host mceliece6960119f gives the known answer and refuses padding bits") {
  const HostKem kem("mceliece6960119f");
  const Record record = run_kem(kem, 0);
  CHECK(sha256(record_text(record)) ==
        known_answers("mceliece6960119f").at("record_sha256").get<std::string>());

  constexpr std::size_t kRowBytes = 677;
  for (const std::size_t row : {0, 700, 1546}) {
    for (const std::size_t bit : {5, 7}) {
      Record padded = record;
      flip_bit(padded.public_key, 8 * ((row + 1) * kRowBytes - 1) + bit);
      CHECK_FALSE(kem.encaps(padded));
      CHECK(padded.ciphertext == std::string(194, '\0'));
      CHECK(padded.shared_secret == std::string(32, '\0'));
    }
  }
  for (const std::size_t bit : {1546, 1547, 1551}) {
    std::string ciphertext = record.ciphertext;
    std::string secret;
    flip_bit(ciphertext, bit);
    const bool is_padding = bit >= 1547;
    CHECK(kem.decaps(secret, ciphertext, record.secret_key) != is_padding);
    CHECK((secret == std::string(32, '\xff')) == is_padding);
  }
}

TEST_CASE("a Goppa polynomial of too low a degree fails the attempt") {
  const HostKem kem("mceliece348864");
  auto* find =
      kem.function<bool(std::uint16_t*, const std::uint16_t*)>("mceliece_goppa_polynomial");
  std::vector<std::uint16_t> g(65);
  std::vector<std::uint16_t> beta(64);

  beta[0] = 5;  // In the base field.
  CHECK_FALSE(find(g.data(), beta.data()));

  // The minimal polynomial of y is the modulus, y^64 + y^3 + y + z.
  beta[0] = 0;
  beta[1] = 1;
  std::vector<std::uint16_t> modulus = {2, 1, 0, 1};
  modulus.resize(64);
  modulus.push_back(1);
  REQUIRE(find(g.data(), beta.data()));
  CHECK(g == modulus);
}

TEST_CASE("Reed-Muller decoding corrects anything under half the distance") {
  const HostKem kem("hqc-128");
  auto* encode = kem.function<void(std::uint8_t*, std::uint8_t)>("hqc_reed_muller_encode");
  auto* decode = kem.function<std::uint8_t(const std::uint8_t*)>("hqc_reed_muller_decode");
  std::vector<std::size_t> bits(3 * 128);
  std::iota(bits.begin(), bits.end(), 0);
  std::mt19937 random(2);
  for (unsigned byte = 0; byte < 256; ++byte) {
    std::string block(bits.size() / 8, '\0');
    encode(raw(block), static_cast<std::uint8_t>(byte));
    std::ranges::shuffle(bits, random);
    for (std::size_t i = 0; i < 3 * 32 - 1; ++i) flip_bit(block, bits[i]);
    REQUIRE(decode(raw(block)) == byte);
  }
}

}  // namespace pqvp::test
