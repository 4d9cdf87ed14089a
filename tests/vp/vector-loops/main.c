// Prints a digest of what each kernel makes of seeded data, at lengths that leave all sorts of
// remainders.
#include <stdio.h>

#include "kernels.h"

enum { kLongest = 261, kWords = kWordsPerStep * kLongest, kVectorsInitial = 0x200 };

static uint32_t out[kWords], left[kWords], right[kWords];

static void fill(uint32_t* words) {
  static const uint32_t kEdges[] = {0, 0xffffffff, 0x80008000, 0x7fff7fff};
  static uint32_t state = 1;
  for (size_t i = 0; i < kWords; ++i) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    words[i] = state % 3 == 0 ? kEdges[state >> 30] : state;
  }
}

static void report(const char* name, kernel_t* kernel) {
  static const size_t kCounts[] = {0, 1, 7, 32, 67, kLongest};
  uint32_t digest = 0;
  for (size_t i = 0; i < sizeof kCounts / sizeof *kCounts; ++i) {
    fill(out);
    fill(left);
    fill(right);
    digest += kernel(out, left, right, kCounts[i]);
    for (size_t j = 0; j < kWords; ++j) digest = (digest ^ digest >> 15 ^ out[j]) * 0x01000193;
  }
  printf("%s %08lx\n", name, (unsigned long)digest);
}

#define REPORT(name) report(#name, name);

int main(void) {
  __asm__ volatile(".option push\n.option arch, +zicsr\ncsrs mstatus, %0\n.option pop"
                   :
                   : "r"(kVectorsInitial));
  EACH_KERNEL(REPORT)
  return 0;
}
