#include "firmware/crypto/backends/mckeycutter/mceliece/jobs.h"

// This is static because a sort has no result of its own. Tasks must take turns with the block
// anyway.
static uint32_t refusal;

static uint32_t run_to_end(const struct mckeycutter_job* job) {
#ifdef KEM_PREFIX
  // A library polls. Sleeping would use the PLIC and `mie`, which belong to the application.
  const uint32_t cause = mckeycutter_start(job);
  return cause == MCKEYCUTTER_OK ? mckeycutter_poll().cause : cause;
#else
  return mckeycutter_run(job).cause;
#endif
}

void begin_jobs(void) { refusal = MCKEYCUTTER_OK; }

bool run_job(struct mckeycutter_job job) {
  if (refusal == MCKEYCUTTER_OK) refusal = run_to_end(&job);
  return refusal == MCKEYCUTTER_OK;
}

bool end_jobs(void) {
  // RTL from release 0.1.0 refuses this command. The key is right even so, and the call succeeds.
  static const struct mckeycutter_job wipe = {.command = MCKEYCUTTER_COMMAND_WIPE};
  (void)run_to_end(&wipe);
  return refusal == MCKEYCUTTER_OK;
}

uint32_t job_refusal(void) { return refusal; }
