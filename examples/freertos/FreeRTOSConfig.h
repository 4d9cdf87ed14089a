#pragma once

#include <assert.h>
#include <pqvp/board.h>

#include "blocks.h"

// The port counts the tick in periods of mtime, whatever this macro's name says.
#define configCPU_CLOCK_HZ PQVP_CLINT_TICKS_PER_SECOND
#define configMTIME_BASE_ADDRESS (PQVP_CLINT_BASE + 0xbff8)
#define configMTIMECMP_BASE_ADDRESS (PQVP_CLINT_BASE + 0x4000)
// A fast tick interrupts each KEM call many times.
#define configTICK_RATE_HZ 10000
#define configTICK_TYPE_WIDTH_IN_BITS TICK_TYPE_WIDTH_32_BITS

#define configUSE_PREEMPTION 1
#define configUSE_TIME_SLICING 1
#define configMAX_PRIORITIES 2
#define configUSE_IDLE_HOOK 1
#define configUSE_TICK_HOOK 0
#define configNUM_THREAD_LOCAL_STORAGE_POINTERS 1
#define INCLUDE_vTaskDelete 1

#define configSUPPORT_STATIC_ALLOCATION 1
#define configSUPPORT_DYNAMIC_ALLOCATION 0
#define configKERNEL_PROVIDED_STATIC_MEMORY 1
#define configMINIMAL_STACK_SIZE 512
#define configISR_STACK_SIZE_WORDS 512
#define configCHECK_FOR_STACK_OVERFLOW 2
#define configASSERT(condition) assert(condition)

// These put the blocks' contexts in every task's control block, and switch them with the task. The
// kernel calls the last two with interrupts off, after its port has saved mstatus.
#define configUSE_C_RUNTIME_TLS_SUPPORT 1
#define configTLS_BLOCK_TYPE struct blocks
#define configINIT_TLS_BLOCK(blocks, stack) blocks_forget(&(blocks))
#define configDEINIT_TLS_BLOCK(blocks) blocks_forget(&(blocks))
#define traceTASK_SWITCHED_OUT() blocks_save(&pxCurrentTCB->xTLSBlock)
#define configSET_TLS_BLOCK(blocks) blocks_restore(&(blocks))

// This one only counts preemptions.
void note_switch(void);
#define traceTASK_SWITCHED_IN() note_switch()
