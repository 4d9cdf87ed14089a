#include "tests/firmware/host_kem.hpp"

#include <dlfcn.h>

#include <stdexcept>

extern "C" {
#include "firmware/crypto/kem.h"
#include "firmware/crypto/random.h"
}

#define SCHEME_FUNCTION(name) function<decltype(name)>(#name)

namespace pqvp::test {

HostKem::HostKem(const std::string& scheme) {
  const std::string path = PQVP_SCHEME_MODULE_DIR "/" + scheme + ".so";
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  module_.reset(handle, dlclose);
}

void* HostKem::symbol(const char* name) const {
  void* address = dlsym(module_.get(), name);
  if (address == nullptr) throw std::runtime_error(dlerror());
  return address;
}

Record HostKem::blank_record() const {
  const auto& sizes = *static_cast<const kem_description*>(symbol("kem"));
  return {.seed = std::string(TEST_SEED_BYTES, '\0'),
          .public_key = std::string(sizes.public_key_bytes, '\0'),
          .secret_key = std::string(sizes.secret_key_bytes, '\0'),
          .ciphertext = std::string(sizes.ciphertext_bytes, '\0'),
          .shared_secret = std::string(sizes.shared_secret_bytes, '\0')};
}

void HostKem::seed_generator(std::string seed) const {
  SCHEME_FUNCTION(test_generator_seed)(raw(seed));
}

Record HostKem::keypair(unsigned count) const {
  Record record = blank_record();
  record.count = count;
  SCHEME_FUNCTION(test_seed_of_count)(raw(record.seed), count);
  SCHEME_FUNCTION(test_generator_seed)(raw(record.seed));
  SCHEME_FUNCTION(kem_keypair)(raw(record.public_key), raw(record.secret_key));
  return record;
}

bool HostKem::encaps(Record& record) const {
  return SCHEME_FUNCTION(kem_encaps)(raw(record.ciphertext), raw(record.shared_secret),
                                     raw(record.public_key));
}

bool HostKem::decaps(std::string& shared_secret, const std::string& ciphertext,
                     const std::string& secret_key) const {
  shared_secret = blank_record().shared_secret;
  return SCHEME_FUNCTION(kem_decaps)(raw(shared_secret), raw(ciphertext), raw(secret_key));
}

}  // namespace pqvp::test
