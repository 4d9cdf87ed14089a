// For the schemes that encapsulate in only one way.

#include "firmware/crypto/kem.h"

const char* kem_variant_name(size_t index) {
  (void)index;
  return NULL;
}

void kem_choose_variant(size_t index) { (void)index; }
