#include "tests/firmware/known_answers.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace pqvp::test {
namespace {

std::string upper_hex(const std::string& bytes) {
  std::string hex = to_hex(bytes);
  std::ranges::transform(hex, hex.begin(), [](unsigned char c) { return std::toupper(c); });
  return hex;
}

std::string read_field(std::istream& text, const std::string& expected_name) {
  std::string name;
  std::string equals;
  std::string value;
  text >> name >> equals >> value;
  REQUIRE(name == expected_name);
  return value;
}

}  // namespace

std::string family_of(const std::string& scheme) {
  if (scheme.starts_with("hqc")) return "hqc";
  return scheme.starts_with("mceliece") ? "mceliece" : "frodokem";
}

nlohmann::json known_answers(const std::string& scheme) {
  const std::string path = PQVP_SOURCE_DIR "/tests/firmware/vectors/" + family_of(scheme) + ".json";
  return nlohmann::json::parse(read_file(path)).at("sets").at(scheme);
}

std::string bytes_of(const nlohmann::json& hex) { return from_hex(hex.get<std::string>()); }

std::string record_text(const Record& record) {
  return "count = " + std::to_string(record.count) + "\nseed = " + upper_hex(record.seed) +
         "\npk = " + upper_hex(record.public_key) + "\nsk = " + upper_hex(record.secret_key) +
         "\nct = " + upper_hex(record.ciphertext) + "\nss = " + upper_hex(record.shared_secret) +
         "\n";
}

Record parse_record(const std::string& text) {
  std::istringstream lines(text);
  return {.count = static_cast<unsigned>(std::stoul(read_field(lines, "count"))),
          .seed = from_hex(read_field(lines, "seed")),
          .public_key = from_hex(read_field(lines, "pk")),
          .secret_key = from_hex(read_field(lines, "sk")),
          .ciphertext = from_hex(read_field(lines, "ct")),
          .shared_secret = from_hex(read_field(lines, "ss"))};
}

void check_record(const Record& record, const nlohmann::json& expected) {
  CAPTURE(record.count);
  CHECK(record.count == expected.at("count"));
  CHECK(sha256(record.public_key) == expected.at("pk_sha256").get<std::string>());
  CHECK(sha256(record.secret_key) == expected.at("sk_sha256").get<std::string>());
  CHECK(sha256(record.ciphertext) == expected.at("ct_sha256").get<std::string>());
  CHECK(to_hex(record.shared_secret) == expected.at("ss").get<std::string>());
}

std::vector<DecapsulationCase> decapsulation_cases(const std::string& scheme,
                                                   const Record& record) {
  const nlohmann::json answers = known_answers(scheme);
  std::vector<DecapsulationCase> cases;
  for (const auto& entry :
       answers.at(answers.contains("rejections") ? "rejections" : "decapsulation")) {
    if (entry.at("count") != record.count) continue;
    if (entry.contains("flip_bit")) {
      const std::size_t bit = entry.at("flip_bit");
      cases.push_back(
          {"bit " + std::to_string(bit), record.ciphertext, bytes_of(entry.at("ss")), true});
      flip_bit(cases.back().ciphertext, bit);
    } else {
      cases.push_back({entry.at("name"), bytes_of(entry.at("ct")), bytes_of(entry.at("ss")),
                       entry.at("returns") == 0});
    }
  }
  return cases;
}

void add_key_noise(const std::string& scheme, Record& record) {
  const bool round_4 = record.shared_secret.size() == 64;
  const std::size_t seed_bytes = round_4 ? 40 : 32;
  const std::size_t copy = record.secret_key.find(record.public_key);
  REQUIRE(copy != std::string::npos);
  const std::size_t bits = known_answers(scheme).at("noisy_key").at("flip_bits");
  for (std::size_t i = 0; i < bits; ++i) flip_bit(record.public_key, 8 * seed_bytes + i);
  record.secret_key.replace(copy, record.public_key.size(), record.public_key);
}

void flip_bit(std::string& bytes, std::size_t bit) {
  char& byte = bytes.at(bit / 8);
  byte = static_cast<char>(byte ^ 1 << bit % 8);
}

}  // namespace pqvp::test
