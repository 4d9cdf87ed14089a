// FreeRTOS with tasks on its heap. The argument picks what the first task does.

#include <FreeRTOS.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <task.h>

#include "work.h"

enum { STACK_WORDS = 512 };

static const char* scenario;
static volatile int done;
static volatile unsigned free_words;

void freertos_risc_v_trap_handler(void);

// It needs more than half of what a task has, but has the interrupts' stack.
void vApplicationTickHook(void) {
  PQVP_REGION_BEGIN("tick");
  if (strcmp(scenario, "busy-ticks") == 0) recurse(5);
  PQVP_REGION_END();
}

static TaskHandle_t create(TaskFunction_t entry, const char* name, UBaseType_t priority) {
  TaskHandle_t task = NULL;
  if (xTaskCreate(entry, name, STACK_WORDS, NULL, priority, &task) != pdPASS) exit(3);
  return task;
}

static void worker(void* unused) {
  PQVP_REGION_BEGIN("job");
  fill_frame();
  spin(200000);
  PQVP_REGION_END();
  ++done;
  vTaskDelete(NULL);
}

// It has no frame, so its sp never differs from that of a new task.
static void endless(void* unused) {
  PQVP_REGION_BEGIN("endless");
  for (;;) __asm__ volatile("nop");
}

static void deep(void* unused) {
  for (int i = 0; i < 100; ++i) recurse(1);
  recurse(8);
  exit(0);
}

static NOINLINE void leave_frame_unwritten(void) {
  uint8_t buffer[3000];
  __asm__ volatile("" : : "r"(buffer));
}

static NOINLINE void nap(void) { vTaskDelay(1000); }

static void sleeper(void* unused) {
  for (;;) nap();
}

NOINLINE void halfway(void) { __asm__ volatile(""); }

static void first(void* unused) {
  if (strcmp(scenario, "reuse") == 0) {
    for (int i = 0; i < 3; ++i) {
      const TaskHandle_t task = create(endless, i < 2 ? "twice" : "once", 1);
      vTaskDelay(2);
      vTaskDelete(task);
    }
  } else if (strcmp(scenario, "overflow") == 0) {
    create(sleeper, "below", 1);
    create(deep, "deep", 3);
  } else if (strcmp(scenario, "unwritten") == 0) {
    vTaskDelay(1);
    leave_frame_unwritten();
  } else if (strcmp(scenario, "threads") == 0) {
    create(sleeper, "sleeper", 3);
    vTaskDelete(create(sleeper, "deleted", 3));
    create(worker, "worker", 1);
    vTaskDelay(3);
    create(endless, "unstarted", 1);
    halfway();
  } else {
    create(worker, "worker", 1);
    create(worker, "worker", 1);
    while (done < 2) vTaskDelay(5);
    fill_frame();
    free_words = uxTaskGetStackHighWaterMark(NULL);
    printf("%u\n", free_words * 4);
  }
  exit(0);
}

int main(int argc, char** argv) {
  scenario = argv[argc - 1];
  PQVP_REGION_BEGIN("setup");
  create(first, "first", 2);
  spin(5000);
  PQVP_REGION_END();
  __asm__ volatile("csrw mtvec, %0" : : "r"(freertos_risc_v_trap_handler));
  vTaskStartScheduler();
  return 1;
}
