#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "tests/firmware/known_answers.hpp"

namespace pqvp::test {

inline std::uint8_t* raw(std::string& bytes) {
  return reinterpret_cast<std::uint8_t*>(bytes.data());
}

inline const std::uint8_t* raw(const std::string& bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

// A scheme's portable code, built for the host.
class HostKem {
 public:
  explicit HostKem(const std::string& scheme);

  // Seeds the test generator for this count and makes the keys. The other values are zero.
  Record keypair(unsigned count) const;

  // Restarts the test generator from 48 bytes.
  void seed_generator(std::string seed) const;

  // Carries on with the generator, and fills in the ciphertext and the shared secret.
  bool encaps(Record& record) const;

  bool decaps(std::string& shared_secret, const std::string& ciphertext,
              const std::string& secret_key) const;

  // A record whose values have the right sizes and are zero.
  Record blank_record() const;

  // Looks up one of the scheme's functions by name.
  template <typename Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  std::shared_ptr<void> module_;
};

}  // namespace pqvp::test
