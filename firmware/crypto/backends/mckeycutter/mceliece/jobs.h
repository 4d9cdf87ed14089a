#pragma once

#include <pqvp/mckeycutter.h>
#include <stdio.h>
#include <stdlib.h>

// Sleeps through a job. A KEM has no way to report a refused one, so that ends the program.
static inline void run_job(struct mckeycutter_job job) {
  const uint32_t cause = mckeycutter_run(&job).cause;
  if (cause == MCKEYCUTTER_OK) return;
  fprintf(stderr, "error: Mckeycutter refused a job: %s\n", mckeycutter_cause_text(cause));
  exit(EXIT_FAILURE);
}
