#pragma once

// The driver of Mckeycutter. docs/reference/blocks/mckeycutter.md says what each job does.
//
//   const struct mckeycutter_job job = mckeycutter_sort_job(words, words, 1024, 10);
//   const struct mckeycutter_result result = mckeycutter_run(&job);
//   if (result.cause != MCKEYCUTTER_OK) puts(mckeycutter_cause_text(result.cause));
//
// A job's buffers belong to the block until the job ends. All but the public keys are word-aligned.

#include <pqvp/board.h>
#include <pqvp/encodings/mckeycutter.h>
#include <stdbool.h>
#include <stdint.h>

// A platform may have moved the block.
#ifdef PQVP_PLATFORM
#undef MCKEYCUTTER_BASE
#undef MCKEYCUTTER_INTERRUPT
#ifdef PQVP_MCKEYCUTTER_BASE
#define MCKEYCUTTER_BASE PQVP_MCKEYCUTTER_BASE
#define MCKEYCUTTER_INTERRUPT PQVP_MCKEYCUTTER_INTERRUPT
#else
#define MCKEYCUTTER_BASE PQVP_ABSENT(mckeycutter)
#define MCKEYCUTTER_INTERRUPT 0
#endif
#endif

// A cause is this or one of MCKEYCUTTER_CAUSE_*.
enum { MCKEYCUTTER_OK = 0 };

const char* mckeycutter_cause_text(uint32_t cause);

// The registers of the same names.
struct mckeycutter_job {
  uint32_t command;
  uint32_t set;
  const void* source;
  void* destination;
  void* public_key;
  uint32_t count;
  uint32_t seeds;
  uint32_t run_bits;
};

struct mckeycutter_result {
  uint32_t cause;
  uint32_t keys;
  uint32_t attempts;
};

static inline struct mckeycutter_job mckeycutter_key_job(uint32_t set, void* public_key,
                                                         void* record, const void* seed) {
  return (struct mckeycutter_job){.command = MCKEYCUTTER_COMMAND_KEY,
                                  .set = set,
                                  .source = seed,
                                  .destination = record,
                                  .public_key = public_key};
}

static inline struct mckeycutter_job mckeycutter_batch_job(uint32_t set, void* public_keys,
                                                           void* records, uint32_t key_count,
                                                           const void* seeds, uint32_t seed_count) {
  return (struct mckeycutter_job){.command = MCKEYCUTTER_COMMAND_BATCH,
                                  .set = set,
                                  .source = seeds,
                                  .destination = records,
                                  .public_key = public_keys,
                                  .count = key_count,
                                  .seeds = seed_count};
}

static inline struct mckeycutter_job mckeycutter_secret_job(uint32_t set, void* record,
                                                            const void* seed) {
  return (struct mckeycutter_job){
      .command = MCKEYCUTTER_COMMAND_SECRET, .set = set, .source = seed, .destination = record};
}

static inline struct mckeycutter_job mckeycutter_sort_job(uint32_t* sorted, const uint32_t* words,
                                                          uint32_t count, uint32_t run_bits) {
  return (struct mckeycutter_job){.command = MCKEYCUTTER_COMMAND_SORT,
                                  .source = words,
                                  .destination = sorted,
                                  .count = count,
                                  .run_bits = run_bits};
}

// Returns at once, with the cause if the job is refused. A running job is not disturbed.
uint32_t mckeycutter_start(const struct mckeycutter_job* job);

bool mckeycutter_busy(void);

// These wait for the job that mckeycutter_start began, which may have ended already. They refuse
// with MCKEYCUTTER_CAUSE_BUSY to wait for one that has a handler.
struct mckeycutter_result mckeycutter_poll(void);
// Needs no trap handler, only a PLIC threshold below 7. Other interrupts are taken meanwhile.
struct mckeycutter_result mckeycutter_sleep(void);

// Starts a job, and sleeps until it ends.
struct mckeycutter_result mckeycutter_run(const struct mckeycutter_job* job);

// Whether the block has only its sorter, and so knows no key job. Ask while it is idle. Nothing
// starts, since a whole block refuses this job for its set.
static inline bool mckeycutter_has_only_sorter(void) {
  const struct mckeycutter_job job = {.command = MCKEYCUTTER_COMMAND_KEY, .set = UINT32_MAX};
  return mckeycutter_start(&job) == MCKEYCUTTER_CAUSE_COMMAND;
}

// Clears all that earlier jobs have left in the block, and sleeps until that is done. Returns
// MCKEYCUTTER_OK, or MCKEYCUTTER_CAUSE_BUSY without wiping if a job is running.
uint32_t mckeycutter_wipe(void);

// Runs inside the trap handler. It may start the next job, but must not sleep.
typedef void (*mckeycutter_handler)(struct mckeycutter_result result, void* context);

// As mckeycutter_start. Unless the job is refused, its interrupt calls `handler` once, and until
// then the driver refuses other jobs. One of the next two functions must deliver that interrupt.
uint32_t mckeycutter_start_with_handler(const struct mckeycutter_job* job,
                                        mckeycutter_handler handler, void* context);

// For a program that expects no other trap. Also enables external interrupts.
void mckeycutter_install_trap_handler(void);

// For a program's own trap handler, between claiming MCKEYCUTTER_INTERRUPT and completing it.
void mckeycutter_serve_interrupt(void);
