#pragma once

#define configCPU_CLOCK_HZ 10000000
#define configMTIME_BASE_ADDRESS 0x0200bff8
#define configMTIMECMP_BASE_ADDRESS 0x02004000
#define configTICK_RATE_HZ 20000
#define configTICK_TYPE_WIDTH_IN_BITS TICK_TYPE_WIDTH_32_BITS
#define configUSE_PREEMPTION 1
#define configMAX_PRIORITIES 2
#define configUSE_IDLE_HOOK 0
#define configUSE_TICK_HOOK 1
#define configMINIMAL_STACK_SIZE 256
#define configISR_STACK_SIZE_WORDS 256
#define configTOTAL_HEAP_SIZE 32768
#define INCLUDE_vTaskDelete 1
#define INCLUDE_uxTaskGetStackHighWaterMark 1
