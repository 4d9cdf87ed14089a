// Calibrates Mckeycutter: sorts of random words, and a key of the smallest set.
#include <pqvp/mckeycutter.h>
#include <stdlib.h>

#include "calibration.h"

enum { WORDS = 2048, PUBLIC_KEY_BYTES = 261120, RECORD_BYTES = 288 + 2 * 4096 };

static uint32_t words[WORDS];

static void run(struct mckeycutter_job job) {
  if (mckeycutter_run(&job).cause != MCKEYCUTTER_OK) exit(1);
}

static void long_sort(void) { run(mckeycutter_sort_job(words, words, WORDS, 11)); }
static void short_sorts(void) { run(mckeycutter_sort_job(words, words, WORDS, 4)); }

static void key(void) {
  static uint8_t public_key[PUBLIC_KEY_BYTES];
  static uint32_t record[RECORD_BYTES / 4];
  // It takes three attempts, which is about the mean.
  static const uint32_t seed[MCKEYCUTTER_SEED_BYTES / 4] = {6};
  run(mckeycutter_key_job(MCKEYCUTTER_SET_348864, public_key, record, seed));
}

int main(int argc, char** argv) {
  static const struct kernel kernels[] = {KERNEL(long_sort), KERNEL(short_sorts), KERNEL(key)};
  randomize(words, WORDS);
  return run_kernel(argc, argv, kernels, COUNT(kernels), 1);
}
