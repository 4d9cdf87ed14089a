// Two tasks of FreeRTOS, which the tick switches in the middle of their calls and regions. Each
// uses marked data of its own. Only the second leaves some on its stack.
#include <FreeRTOS.h>
#include <probe.h>
#include <queue.h>
#include <task.h>

struct message {
  char sender;  // Padding follows.
  uint32_t round;
};

static uint32_t keys[3];
static QueueHandle_t queue;

APART void use(const uint32_t* key) {
  for (const TickType_t start = xTaskGetTickCount(); xTaskGetTickCount() < start + 3;) {
  }
  BRANCH_ON(WORD(key));
  __asm__ volatile("li a0, 0\nli a4, 0\nli a5, 0" : : : "a0", "a4", "a5");
}

APART void spill(const uint32_t* key) {
  volatile uint32_t deep[128];
  deep[0] = WORD(key);
}

APART void vApplicationTickHook(void) { BRANCH_ON(WORD(&keys[2])); }

APART void first(void* unused) {
  MARK(&keys[0], 4);
  for (uint32_t round = 0; round < 4; ++round) {
    PQVP_REGION_BEGIN("outer");
    PQVP_REGION_BEGIN("work");
    use(&keys[0]);
    PQVP_REGION_END();
    PQVP_REGION_END();
    struct message message;
    message.sender = 1;
    message.round = round;
    xQueueSend(queue, &message, portMAX_DELAY);
  }
  BRANCH_ON(uxTaskGetStackHighWaterMark(NULL));
  vTaskDelete(NULL);
}

APART void second(void* unused) {
  MARK(&keys[1], 4);
  for (uint32_t round = 0; round < 4; ++round) {
    PQVP_REGION_BEGIN("work");
    use(&keys[1]);
    spill(&keys[1]);
    PQVP_REGION_END();
    struct message message;
    xQueueReceive(queue, &message, portMAX_DELAY);
    if (message.sender != 1 || message.round != round) exit(1);
  }
  BRANCH_ON(WORD(pvPortMalloc(4)));
  exit(0);
}

void freertos_risc_v_trap_handler(void);

int main(void) {
  MARK(&keys[2], 4);
  queue = xQueueCreate(1, sizeof(struct message));
  xTaskCreate(first, "first", 1024, NULL, 1, NULL);
  xTaskCreate(second, "second", 1024, NULL, 1, NULL);
  __asm__ volatile("csrw mtvec, %0" : : "r"(freertos_risc_v_trap_handler));
  vTaskStartScheduler();
  return 2;
}
