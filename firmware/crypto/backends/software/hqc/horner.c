#include "firmware/crypto/backends/software/hqc/horner.h"

#include "firmware/crypto/backends/software/hqc/order.h"

size_t hqc_plan_horner(struct horner_step steps[HORNER_MOST_STEPS], const struct hqc_sparse* factor,
                       size_t reach) {
  // A key is twice the position, plus one unless it is a stop.
  uint32_t keys[HORNER_MOST_STEPS];
  size_t count = 0;
  for (; count < factor->weight; ++count) keys[count] = 2 * factor->positions[count] + 1;
  for (uint32_t word = 0; word < ELEMENT_WORDS; word += reach) keys[count++] = 64 * word;
  hqc_sort(keys, count);

  uint32_t previous_word = keys[count - 1] / 64;
  for (size_t i = 0; i < count; ++i) {
    const uint32_t key = keys[count - 1 - i];
    const uint32_t exponent = key / 2 % 32;
    steps[i] = (struct horner_step){previous_word - key / 64, key % 2 << exponent, exponent};
    previous_word = key / 64;
  }
  return count;
}
