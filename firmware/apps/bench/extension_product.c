// Times one product in McEliece's extension field, with a warm cache. No value changes its time.

#include <pqvp/hints.h>

#include "firmware/crypto/mceliece/extension.h"

int main(void) {
  static gf a[MCELIECE_T];
  static gf b[MCELIECE_T];
  static gf product[MCELIECE_T];
  mceliece_extension_multiply(product, a, b);
  PQVP_REGION_BEGIN("product");
  mceliece_extension_multiply(product, a, b);
  PQVP_REGION_END();
  return 0;
}
