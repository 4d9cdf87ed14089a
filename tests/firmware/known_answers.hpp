#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace pqvp::test {

// "mceliece", "hqc" or "frodokem".
std::string family_of(const std::string& scheme);

// A scheme's entry in vectors/, where each field's source is given.
nlohmann::json known_answers(const std::string& scheme);

// A value that the vectors give in hexadecimal.
std::string bytes_of(const nlohmann::json& hex);

// The values of one run of a KEM, as raw bytes.
struct Record {
  unsigned count = 0;
  std::string seed;
  std::string public_key;
  std::string secret_key;
  std::string ciphertext;
  std::string shared_secret;
};

// To and from the six lines of a NIST known-answer record.
std::string record_text(const Record& record);
Record parse_record(const std::string& text);

// Checks a record against an entry of `cases`.
void check_record(const Record& record, const nlohmann::json& expected);

struct DecapsulationCase {
  std::string name;
  std::string ciphertext;
  std::string shared_secret;
  bool well_formed = true;
};

// The rejection and edge cases that the vectors have for this record's key.
std::vector<DecapsulationCase> decapsulation_cases(const std::string& scheme, const Record& record);

// For HQC: spoils s as `noisy_key` says, in both of the record's keys.
void add_key_noise(const std::string& scheme, Record& record);

void flip_bit(std::string& bytes, std::size_t bit);

}  // namespace pqvp::test
