// Runs the jobs from which Mckeycutter's paper is reproduced. Keys go to the block's sink.
//
//   tries SET        Jobs that differ by one attempt, each a region under `measured`.
//   sort             A sort of 8,192 words, as the region `measured`.
//   batch SET KEYS   That many keys from random seeds, in one job.
//   single SET KEYS  The same, in a job for each key.

#include <pqvp/hints.h>
#include <pqvp/mckeycutter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KEYS = 1024, SEEDS_FOR_A_KEY = 8, SORT_BITS = 13 };

struct seed {
  uint32_t words[8];
};

static struct seed seeds[MAX_KEYS * SEEDS_FOR_A_KEY];

static void draw_seeds(void) {
  uint32_t state = 1;
  for (size_t i = 0; i < 8 * MAX_KEYS * SEEDS_FOR_A_KEY; ++i) {
    state ^= state << 13;
    state ^= state >> 17;
    seeds[i / 8].words[i % 8] = state ^= state << 5;
  }
}

// Returns the number of keys.
static uint32_t run(const char* region, struct mckeycutter_job job) {
  if (job.command != MCKEYCUTTER_COMMAND_SORT) job.command |= MCKEYCUTTER_COMMAND_MEASURE;
  PQVP_REGION_BEGIN(region);
  const struct mckeycutter_result result = mckeycutter_run(&job);
  PQVP_REGION_END();
  if (result.cause != MCKEYCUTTER_OK) {
    (void)fprintf(stderr, "%s\n", mckeycutter_cause_text(result.cause));
    exit(1);
  }
  return result.keys;
}

static uint32_t run_batch(const char* region, uint32_t set, const struct seed* from,
                          uint32_t count) {
  return run(region, mckeycutter_batch_job(set, NULL, NULL, count, from, count));
}

static struct seed first_seed_with(uint32_t keys, uint32_t set) {
  const struct seed* seed = seeds;
  while (run_batch("search", set, seed, 1) != keys) ++seed;
  return *seed;
}

static void run_tries(uint32_t set) {
  const struct seed good = first_seed_with(1, set);
  const struct seed bad = first_seed_with(0, set);
  PQVP_REGION_BEGIN("measured");
  run_batch("good", set, &good, 1);
  run_batch("good_good", set, (struct seed[]){good, good}, 2);
  run_batch("good_bad", set, (struct seed[]){good, bad}, 2);
  PQVP_REGION_END();
}

int main(int argc, char** argv) {
  const char* const mode = argc > 1 ? argv[1] : "";
  const uint32_t set = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
  const uint32_t keys = argc > 3 ? strtoul(argv[3], NULL, 10) : 1;
  if (keys > MAX_KEYS) return 2;
  draw_seeds();
  if (strcmp(mode, "tries") == 0) {
    run_tries(set);
  } else if (strcmp(mode, "sort") == 0) {
    uint32_t* const words = (uint32_t*)seeds;
    run("measured", mckeycutter_sort_job(words, words, 1 << SORT_BITS, SORT_BITS));
  } else if (strcmp(mode, "batch") == 0) {
    run("keys", mckeycutter_batch_job(set, NULL, NULL, keys, seeds, keys * SEEDS_FOR_A_KEY));
  } else if (strcmp(mode, "single") == 0) {
    for (uint32_t i = 0; i < keys; ++i)
      run("keys", mckeycutter_key_job(set, NULL, NULL, seeds + i));
  } else {
    return 2;
  }
  return 0;
}
