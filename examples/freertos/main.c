// Two tasks run HQC key exchanges on the same blocks, while the tick switches between them.
//
//   tasks [EXCHANGES [lose-tyrca | lose-vector]]
//
// EXCHANGES is the number for both tasks together. The second word makes switches ignore a block.

#include <FreeRTOS.h>
#include <pqvp/csr.h>
#include <pqvp/kem/hqc-128.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <task.h>

enum { WORKERS = 2, MAX_EXCHANGES = 1000, STACK_WORDS = 12 * 1024 };

struct worker {
  int first_exchange;
  uint32_t random_state;
  volatile bool in_kem;
  unsigned preemptions;  // Those that came inside a KEM call.
  unsigned exchanges;
  unsigned wrong_secrets;
  unsigned changed;
  struct {
    uint8_t public_key[PQVP_HQC_128_CRYPTO_PUBLICKEYBYTES];
    uint8_t secret_key[PQVP_HQC_128_CRYPTO_SECRETKEYBYTES];
    uint8_t ciphertext[PQVP_HQC_128_CRYPTO_CIPHERTEXTBYTES];
    uint8_t sent[PQVP_HQC_128_CRYPTO_BYTES];
    uint8_t received[PQVP_HQC_128_CRYPTO_BYTES];
  } data;
};

static struct worker workers[WORKERS];
static struct worker* running;  // Null in the idle task.
static int exchanges = 4;
static uint32_t unpreempted[MAX_EXCHANGES];  // A checksum of each exchange.

// This generator makes each exchange repeatable. A real application needs a secret source.
int pqvp_randombytes(uint8_t* out, size_t bytes) {
  uint32_t* const state = &running->random_state;
  for (size_t i = 0; i < bytes; ++i) {
    *state = *state * 1664525 + 1013904223;
    out[i] = (uint8_t)(*state >> 24);
  }
  return 0;
}

// Returns a checksum of the keys, the ciphertext and both secrets.
static uint32_t exchange(struct worker* worker, int number) {
  worker->random_state = (uint32_t)number;
  worker->in_kem = true;
  int status = pqvp_hqc_128_crypto_kem_keypair(worker->data.public_key, worker->data.secret_key);
  status |= pqvp_hqc_128_crypto_kem_enc(worker->data.ciphertext, worker->data.sent,
                                        worker->data.public_key);
  status |= pqvp_hqc_128_crypto_kem_dec(worker->data.received, worker->data.ciphertext,
                                        worker->data.secret_key);
  worker->in_kem = false;
  assert(status == 0);

  uint32_t checksum = 2166136261;
  for (size_t i = 0; i < sizeof worker->data; ++i) {
    checksum = (checksum ^ ((const uint8_t*)&worker->data)[i]) * 16777619;
  }
  return checksum;
}

static void work(void* argument) {
  struct worker* const worker = argument;
  for (int number = worker->first_exchange; number < exchanges; number += WORKERS) {
    worker->changed += exchange(worker, number) != unpreempted[number];
    worker->wrong_secrets +=
        memcmp(worker->data.sent, worker->data.received, sizeof worker->data.sent) != 0;
    ++worker->exchanges;
  }
  vTaskDelete(NULL);
}

// Returns whether all went well.
static bool report(void) {
  unsigned done = 0, wrong_secrets = 0, changed = 0, preemptions = 0;
  for (int i = 0; i < WORKERS; ++i) {
    done += workers[i].exchanges;
    wrong_secrets += workers[i].wrong_secrets;
    changed += workers[i].changed;
    preemptions += workers[i].preemptions;
  }
  printf("exchanges: %u\nwrong secrets: %u\nunlike the unpreempted run: %u\n", done, wrong_secrets,
         changed);
  printf("preemptions inside KEM calls: %u\n", preemptions);
  return wrong_secrets == 0 && changed == 0;
}

void note_switch(void) {
  struct worker* const next = pvTaskGetThreadLocalStoragePointer(NULL, 0);
  if (running != NULL && running != next && running->in_kem) ++running->preemptions;
  running = next;
}

// The idle task first runs when both workers have ended.
void vApplicationIdleHook(void) {
  portDISABLE_INTERRUPTS();
  exit(report() ? EXIT_SUCCESS : EXIT_FAILURE);
}

void vApplicationStackOverflowHook(TaskHandle_t task, char* name) {
  (void)task;
  printf("the stack of the task %s overflowed\n", name);
  exit(EXIT_FAILURE);
}

// The port's own handler would spin for ever.
void freertos_risc_v_application_exception_handler(void) {
  printf("exception %u at %#x\n", (unsigned)PQVP_CSR_READ(mcause), (unsigned)PQVP_CSR_READ(mepc));
  report();
  exit(EXIT_FAILURE);
}

void freertos_risc_v_trap_handler(void);

int main(int argc, char** argv) {
  char* rest = "";
  const long count = argc > 1 ? strtol(argv[1], &rest, 10) : exchanges;
  keeps_tyrca = argc < 3 || strcmp(argv[2], "lose-tyrca") != 0;
  keeps_vector = argc < 3 || strcmp(argv[2], "lose-vector") != 0;
  const int words = keeps_tyrca && keeps_vector ? 2 : 3;
  if (*rest != '\0' || count < 1 || count > MAX_EXCHANGES || argc > words) {
    fprintf(stderr, "usage: tasks [1..%d [lose-tyrca | lose-vector]]\n", MAX_EXCHANGES);
    return 2;
  }
  exchanges = (int)count;

  running = &workers[0];
  for (int number = 0; number < exchanges; ++number)
    unpreempted[number] = exchange(running, number);

  static StaticTask_t tasks[WORKERS];
  static StackType_t stacks[WORKERS][STACK_WORDS];
  static const char* const names[WORKERS] = {"alice", "bob"};
  for (int i = 0; i < WORKERS; ++i) {
    workers[i].first_exchange = i;
    const TaskHandle_t task = xTaskCreateStatic(work, names[i], STACK_WORDS, &workers[i],
                                                tskIDLE_PRIORITY + 1, stacks[i], &tasks[i]);
    vTaskSetThreadLocalStoragePointer(task, 0, &workers[i]);
  }
  PQVP_CSR_WRITE(mtvec, (uintptr_t)freertos_risc_v_trap_handler);
  vTaskStartScheduler();
  return EXIT_FAILURE;
}
