#pragma once

// What the calibration programs share. Each is a table of kernels, of which its argument picks one.

#include <pqvp/hints.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KERNEL(function) {#function, function}

struct kernel {
  const char* name;
  void (*run)(void);
};

// A Weyl sequence through an integer hash.
static inline uint32_t random_word(void) {
  static uint32_t counter;
  uint32_t word = counter += 0x9e3779b9U;
  word = (word ^ word >> 16) * 0x85ebca6bU;
  word = (word ^ word >> 13) * 0xc2b2ae35U;
  return word ^ word >> 16;
}

static inline void randomize(uint32_t* words, size_t count) {
  for (size_t i = 0; i < count; ++i) words[i] = random_word();
}

// Runs the kernel that the last argument names `rounds` times, in the region "kernel".
static inline int run_kernel(int argc, char** argv, const struct kernel* kernels, size_t count,
                             int rounds) {
  for (size_t i = 0; i < count && argc > 0; ++i) {
    if (strcmp(argv[argc - 1], kernels[i].name) != 0) continue;
    PQVP_REGION_BEGIN("kernel");
    for (int round = 0; round < rounds; ++round) kernels[i].run();
    PQVP_REGION_END();
    return 0;
  }
  fputs("the argument must name a kernel\n", stderr);
  return 1;
}
