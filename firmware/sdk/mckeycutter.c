#include <pqvp/board.h>
#include <pqvp/csr.h>
#include <pqvp/mckeycutter.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <stddef.h>

enum { MIE_EXTERNAL = 1 << PQVP_EXTERNAL_INTERRUPT, TOP_PRIORITY = 7 };

static volatile mckeycutter_handler job_handler;
static void* volatile job_context;
static volatile uint32_t job_cause;

static volatile uint32_t* device_register(uint32_t offset) {
  return pqvp_register32(MCKEYCUTTER_BASE + offset);
}

// Keeps the program's accesses to a job's buffers from being reordered across the job.
static void fence(void) { __asm__ volatile("fence" : : : "memory"); }

// Returns whether the job goes on. Clears only the flags that it saw, so that an end which comes
// just after the read still raises the interrupt.
static bool acknowledge(void) {
  const uint32_t status = *device_register(MCKEYCUTTER_REG_STATUS);
  const uint32_t flags = status & (MCKEYCUTTER_STATUS_DONE | MCKEYCUTTER_STATUS_ERROR);
  if (status & MCKEYCUTTER_STATUS_ERROR) job_cause = status >> MCKEYCUTTER_STATUS_CAUSE_SHIFT;
  if (flags != 0) *device_register(MCKEYCUTTER_REG_STATUS) = flags;
  return status & MCKEYCUTTER_STATUS_BUSY;
}

static struct mckeycutter_result job_result(void) {
  fence();
  return (struct mckeycutter_result){.cause = job_cause,
                                     .keys = *device_register(MCKEYCUTTER_REG_KEYS),
                                     .attempts = *device_register(MCKEYCUTTER_REG_ATTEMPTS)};
}

// The interrupt is level-triggered, so a job that has already ended raises it now.
static void enable_interrupt(void) {
#if MCKEYCUTTER_INTERRUPT == 0
  pqvp_plic_enable(PQVP_ABSENT(interrupt_for_mckeycutter), TOP_PRIORITY);
#else
  pqvp_plic_enable(MCKEYCUTTER_INTERRUPT, TOP_PRIORITY);
#endif
  *device_register(MCKEYCUTTER_REG_ENABLE) = 1;
}

const char* mckeycutter_cause_text(uint32_t cause) {
  static const char* const texts[] = {
      [MCKEYCUTTER_OK] = "no error",
      [MCKEYCUTTER_CAUSE_BUSY] = "another job is running",
      [MCKEYCUTTER_CAUSE_COMMAND] = "no such command",
      [MCKEYCUTTER_CAUSE_SET] = "no such parameter set",
      [MCKEYCUTTER_CAUSE_COUNT] = "a count or the run length is out of range",
      [MCKEYCUTTER_CAUSE_ADDRESS] = "a buffer is misaligned or not wholly in RAM",
  };
  return cause < sizeof texts / sizeof *texts ? texts[cause] : "unknown cause";
}

bool mckeycutter_busy(void) {
  const bool busy = *device_register(MCKEYCUTTER_REG_STATUS) & MCKEYCUTTER_STATUS_BUSY;
  fence();
  return busy;
}

uint32_t mckeycutter_start(const struct mckeycutter_job* job) {
  // A start clears DONE, which would lose the interrupt that a handler still waits for.
  if (job_handler != NULL || mckeycutter_busy()) return MCKEYCUTTER_CAUSE_BUSY;

  *device_register(MCKEYCUTTER_REG_SET) = job->set;
  *device_register(MCKEYCUTTER_REG_SOURCE) = (uintptr_t)job->source;
  *device_register(MCKEYCUTTER_REG_DESTINATION) = (uintptr_t)job->destination;
  *device_register(MCKEYCUTTER_REG_PUBLIC_KEY) = (uintptr_t)job->public_key;
  *device_register(MCKEYCUTTER_REG_COUNT) = job->count;
  *device_register(MCKEYCUTTER_REG_SEEDS) = job->seeds;
  *device_register(MCKEYCUTTER_REG_RUN_BITS) = job->run_bits;
  *device_register(MCKEYCUTTER_REG_COMMAND) = job->command;

  job_cause = MCKEYCUTTER_OK;
  if (*device_register(MCKEYCUTTER_REG_STATUS) & MCKEYCUTTER_STATUS_ERROR) acknowledge();
  return job_cause;
}

struct mckeycutter_result mckeycutter_poll(void) {
  if (job_handler != NULL) return (struct mckeycutter_result){.cause = MCKEYCUTTER_CAUSE_BUSY};
  while (acknowledge()) continue;
  return job_result();
}

// Sleeps until any interrupt. Ours is enabled only while the core takes no traps, so the program's
// trap handler never meets it; wfi wakes regardless.
static void nap(void) {
  const uint32_t traps_were_on = PQVP_CSR_READ(mstatus) & PQVP_MSTATUS_MIE;
  PQVP_CSR_CLEAR(mstatus, PQVP_MSTATUS_MIE);
  const uint32_t enables = PQVP_CSR_READ(mie);
  PQVP_CSR_SET(mie, MIE_EXTERNAL);
  enable_interrupt();

  __asm__ volatile("wfi");

  *device_register(MCKEYCUTTER_REG_ENABLE) = 0;
  // The PLIC keeps a request pending until it is claimed. If this claims another device's request,
  // that device raises it again after the completion.
  const uint32_t source = pqvp_plic_claim();
  if (source != 0) pqvp_plic_complete(source);
  pqvp_plic_disable(MCKEYCUTTER_INTERRUPT);
  PQVP_CSR_WRITE(mie, enables);
  PQVP_CSR_SET(mstatus, traps_were_on);
}

struct mckeycutter_result mckeycutter_sleep(void) {
  if (job_handler != NULL) return (struct mckeycutter_result){.cause = MCKEYCUTTER_CAUSE_BUSY};
  while (acknowledge()) {
    if (MCKEYCUTTER_INTERRUPT != 0) nap();  // Otherwise nothing would wake the core.
  }
  return job_result();
}

struct mckeycutter_result mckeycutter_run(const struct mckeycutter_job* job) {
  const uint32_t cause = mckeycutter_start(job);
  if (cause != MCKEYCUTTER_OK) return (struct mckeycutter_result){.cause = cause};
  return mckeycutter_sleep();
}

uint32_t mckeycutter_wipe(void) {
  static const struct mckeycutter_job job = {.command = MCKEYCUTTER_COMMAND_WIPE};
  return mckeycutter_run(&job).cause;
}

uint32_t mckeycutter_start_with_handler(const struct mckeycutter_job* job,
                                        mckeycutter_handler handler, void* context) {
  const uint32_t cause = mckeycutter_start(job);
  if (cause != MCKEYCUTTER_OK) return cause;
  job_context = context;
  job_handler = handler;
  enable_interrupt();
  return MCKEYCUTTER_OK;
}

void mckeycutter_serve_interrupt(void) {
  const mckeycutter_handler handler = job_handler;
  if (handler == NULL || acknowledge()) return;
  *device_register(MCKEYCUTTER_REG_ENABLE) = 0;
  job_handler = NULL;
  handler(job_result(), job_context);
}

static void handle_trap(struct pqvp_trap* trap) {
  const bool external = trap->is_interrupt && trap->code == PQVP_EXTERNAL_INTERRUPT;
  const uint32_t source = external ? pqvp_plic_claim() : 0;
  if (source == MCKEYCUTTER_INTERRUPT) {
    mckeycutter_serve_interrupt();
  } else if (!external || source != 0) {
    pqvp_set_trap_handler(NULL);  // The trap repeats with no handler, and pqvp reports it.
  }
  if (source != 0) pqvp_plic_complete(source);
}

void mckeycutter_install_trap_handler(void) {
  pqvp_set_trap_handler(handle_trap);
  pqvp_enable_interrupt(PQVP_EXTERNAL_INTERRUPT);
}
