// Gives Mckeycutter jobs through its driver and prints what came back. The arguments are a way to
// wait (poll, sleep or handler) and a part. Seeds come from the file `seeds`; keys and records go
// to the files `pk` and `records`.

#include <inttypes.h>
#include <pqvp/board.h>
#include <pqvp/clint.h>
#include <pqvp/mckeycutter.h>
#include <pqvp/memory.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  SET = MCKEYCUTTER_SET_348864,
  KEY_BYTES = 261120,
  RECORD_BYTES = MCKEYCUTTER_RECORD_PERMUTATION + 2 * 4096,
  MOST_KEYS = 2,
  MOST_SEEDS = 8,
};

static uint8_t keys[MOST_KEYS][KEY_BYTES] PQVP_UNINITIALIZED;
static uint32_t records[MOST_KEYS][RECORD_BYTES / 4] PQVP_UNINITIALIZED;
static uint32_t seeds[MOST_SEEDS][MCKEYCUTTER_SEED_BYTES / 4];
static uint32_t words[MCKEYCUTTER_MAX_WORDS] PQVP_UNINITIALIZED;

struct completion {
  volatile bool done;
  struct mckeycutter_result result;
};

static void complete(struct mckeycutter_result result, void* context) {
  struct completion* completion = context;
  completion->result = result;
  completion->done = true;
}

static const char* way_to_wait;
static uint32_t work_done;  // By the core, during jobs with a handler.

static struct mckeycutter_result run(struct mckeycutter_job job) {
  if (strcmp(way_to_wait, "sleep") == 0) return mckeycutter_run(&job);

  const bool polled = strcmp(way_to_wait, "poll") == 0;
  static struct completion completion;
  completion.done = false;
  const uint32_t cause = polled ? mckeycutter_start(&job)
                                : mckeycutter_start_with_handler(&job, complete, &completion);
  if (cause != MCKEYCUTTER_OK) return (struct mckeycutter_result){.cause = cause};
  if (polled) return mckeycutter_poll();
  while (!completion.done) ++work_done;
  __asm__ volatile("" : : : "memory");
  return completion.result;
}

static void print_cause(uint32_t cause) {
  printf("%" PRIu32 " %s\n", cause, mckeycutter_cause_text(cause));
}

static FILE* open_file(const char* name, const char* mode) {
  FILE* file = fopen(name, mode);
  if (file == NULL) exit(EXIT_FAILURE);
  return file;
}

static void save(const char* name, const void* items, size_t size, size_t count) {
  FILE* file = open_file(name, "wb");
  fwrite(items, size, count, file);
  fclose(file);
}

static void probe_keys(const char* part) {
  FILE* file = open_file("seeds", "rb");
  const uint32_t seed_count = fread(seeds, sizeof *seeds, MOST_SEEDS, file);
  fclose(file);

  const bool secret = strcmp(part, "secret") == 0;
  struct mckeycutter_job job = mckeycutter_key_job(SET, keys, records, seeds);
  if (secret) job = mckeycutter_secret_job(SET, records, seeds);
  if (strcmp(part, "batch") == 0) {
    job = mckeycutter_batch_job(SET, keys, records, MOST_KEYS, seeds, seed_count);
  }
  const struct mckeycutter_result result = run(job);
  print_cause(result.cause);
  printf("keys %" PRIu32 ", attempts %" PRIu32 "\n", result.keys, result.attempts);
  if (strcmp(way_to_wait, "handler") == 0) puts(work_done > 1000 ? "worked" : "idle");
  save("pk", keys, KEY_BYTES, secret ? 0 : result.keys);
  save("records", records, RECORD_BYTES, result.keys);
}

static struct mckeycutter_job long_sort(void) {
  return mckeycutter_sort_job(words, words, MCKEYCUTTER_MAX_WORDS, MCKEYCUTTER_MAX_RUN_BITS);
}

static void probe_sort(void) {
  static const uint32_t unsorted[] = {7, 0x80000000, 3, 3, 9, 1, UINT32_MAX, 0, 5, 4};
  enum { COUNT = sizeof unsorted / sizeof *unsorted };
  print_cause(run(mckeycutter_sort_job(words, unsorted, COUNT, 2)).cause);
  for (size_t i = 0; i < COUNT; ++i) printf("%" PRIx32 " ", words[i]);
}

// The jobs grow a word at a time, so their ends sweep across the driver's way into its wait.
static void probe_short_jobs(void) {
  uint32_t sorted = 0;
  for (uint32_t count = 1; count <= 200; ++count) {
    for (uint32_t i = 0; i < count; ++i) words[i] = count - i;
    const uint32_t cause = run(mckeycutter_sort_job(words, words, count, 2)).cause;
    sorted += cause == MCKEYCUTTER_OK && words[0] == (count < 4 ? 1 : count - 3);
  }
  printf("sorted %" PRIu32 "\n", sorted);
}

static void probe_misuse(void) {
  print_cause(run((struct mckeycutter_job){.command = 0}).cause);
  print_cause(run(mckeycutter_secret_job(5, records, seeds)).cause);
  print_cause(run(mckeycutter_sort_job(words, words, 0, 2)).cause);
  print_cause(run(mckeycutter_key_job(SET, NULL, records, seeds)).cause);

  const struct mckeycutter_job job = long_sort();
  mckeycutter_start(&job);
  print_cause(run(job).cause);
  print_cause(mckeycutter_sleep().cause);

  // Behind the driver's back. The error raises the interrupt, but the wait goes on to the end.
  mckeycutter_start(&job);
  *pqvp_register32(MCKEYCUTTER_BASE + MCKEYCUTTER_REG_COUNT) = 1;
  print_cause(mckeycutter_sleep().cause);
  printf("busy %d\n", mckeycutter_busy());
  print_cause(run(job).cause);
}

static volatile uint32_t alarms;
static volatile uint32_t external_interrupts;

static void handle_trap(struct pqvp_trap* trap) {
  if (trap->code == PQVP_TIMER_INTERRUPT) {
    alarms += mckeycutter_busy();
    pqvp_clint_set_alarm(UINT64_MAX);
    return;
  }
  ++external_interrupts;
  const uint32_t source = pqvp_plic_claim();
  if (source == MCKEYCUTTER_INTERRUPT) mckeycutter_serve_interrupt();
  pqvp_plic_complete(source);
}

static void start_another(struct mckeycutter_result result, void* context) {
  const struct mckeycutter_job job = long_sort();
  print_cause(result.cause);
  mckeycutter_start_with_handler(&job, complete, context);
}

// A program with a trap handler and interrupts of its own.
static void probe_sharing(void) {
  const struct mckeycutter_job job = long_sort();
  pqvp_set_trap_handler(handle_trap);
  pqvp_clint_set_alarm(pqvp_clint_time() + 100);
  pqvp_enable_interrupt(PQVP_TIMER_INTERRUPT);
  pqvp_enable_interrupt(PQVP_EXTERNAL_INTERRUPT);
  mckeycutter_run(&job);
  printf("alarms %" PRIu32 ", external %" PRIu32 "\n", alarms, external_interrupts);

  // The job ends while its interrupt cannot be taken, and nothing may take it from its handler.
  static struct completion completion;
  pqvp_disable_interrupt(PQVP_EXTERNAL_INTERRUPT);
  mckeycutter_start_with_handler(&job, start_another, &completion);
  while (mckeycutter_busy()) continue;
  print_cause(mckeycutter_start(&job));
  print_cause(mckeycutter_poll().cause);
  print_cause(mckeycutter_sleep().cause);
  pqvp_enable_interrupt(PQVP_EXTERNAL_INTERRUPT);
  pqvp_sleep_until(&completion.done);
  printf("external %" PRIu32 "\n", external_interrupts);
}

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  way_to_wait = argv[1];
  if (strcmp(way_to_wait, "handler") == 0) mckeycutter_install_trap_handler();

  const char* part = argv[2];
  if (strcmp(part, "sort") == 0) {
    probe_sort();
  } else if (strcmp(part, "short") == 0) {
    probe_short_jobs();
  } else if (strcmp(part, "misuse") == 0) {
    probe_misuse();
  } else if (strcmp(part, "sharing") == 0) {
    probe_sharing();
  } else if (strcmp(part, "units") == 0) {
    puts(mckeycutter_has_only_sorter() ? "sorter" : "whole");
    probe_sort();
  } else if (strcmp(part, "exception") == 0) {
    __asm__ volatile("ecall");
  } else {
    probe_keys(part);
  }
  return 0;
}
