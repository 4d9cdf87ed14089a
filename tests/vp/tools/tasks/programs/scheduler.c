// Two tasks under a small scheduler, whose way of switching a macro picks. In its region "job",
// alpha spins for 100,000 instructions and beta for 200,000. Only beta has a large frame.
//
// With LEVELS, beta also recurses that deep. With RESTART, a third task takes alpha's place.
// With RESET, the platform resets once while both are in their jobs.

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "work.h"

enum { STACK_WORDS = 512 };

struct task {
  uint32_t saved[32];
  const char* name;
  void (*entry)(void);
  jmp_buf place;
  int has_begun;
};

struct task tasks[2];
struct task outside;
struct task* volatile current;
static _Alignas(16) uint32_t stacks[2][STACK_WORDS];
static volatile int done;

#define EACH_SAVED(text) ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11\n" text "\n.endr\n"
#define SYMBOL(name) ".type " name ", @function\n.size " name ", .-" name
#define FUNCTION(name, body) __asm__(".text\n.align 2\n" name ":\n" body SYMBOL(name))

static struct task* next_task(void) { return current == &tasks[0] ? &tasks[1] : &tasks[0]; }

#if defined(PUSHES) || defined(STORES_LAST)

void swap(uint32_t* old, uint32_t* next);
FUNCTION("swap", "addi sp, sp, -64\n sw ra, 60(sp)\n" EACH_SAVED("sw s\\n, 4*\\n(sp)")
         "sw sp, 0(a0)\n lw sp, 0(a1)\n lw ra, 60(sp)\n" EACH_SAVED("lw s\\n, 4*\\n(sp)")
         "addi sp, sp, 64\n ret\n");

static struct task* volatile chosen;

static void prepare(struct task* task, uint32_t* top) {
  top[-1] = (uintptr_t)task->entry;
  task->saved[0] = (uintptr_t)(top - 16);
}

static NOINLINE void yield(void) {
  struct task* const old = current != NULL ? current : &outside;
  chosen = next_task();
#ifdef PUSHES
  current = chosen;
#endif
  swap(old->saved, chosen->saved);
  current = chosen;
}
#define ENTERED() (current = chosen)

#elif defined(CENTRAL)  // Each task goes back to a loop on the main stack. ra is loaded before sp.

void swap(uint32_t* old, uint32_t* next);
FUNCTION(
    "swap",
    "sw ra, 0(a0)\n sw sp, 4(a0)\n" EACH_SAVED("sw s\\n, 8+4*\\n(a0)") "lw ra, 0(a1)\n" EACH_SAVED(
        "lw s\\n, 8+4*\\n(a1)") "lw sp, 4(a1)\n ret\n");

static void prepare(struct task* task, uint32_t* top) {
  task->saved[0] = (uintptr_t)task->entry;
  task->saved[1] = (uintptr_t)top;
}

static NOINLINE void yield(void) {
  if (current != NULL) return swap(current->saved, outside.saved);
  for (unsigned turn = 0;; ++turn) {
    current = &tasks[turn % 2];
    swap(outside.saved, current->saved);
    current = NULL;
  }
}

#elif defined(LONGJMP)

static void prepare(struct task* task, uint32_t* top) {
  task->saved[0] = (uintptr_t)top;
  task->has_begun = 0;
}

static NOINLINE void yield(void) {
  if (current != NULL && setjmp(current->place) != 0) return;
  current = next_task();
  if (current->has_begun++ != 0) longjmp(current->place, 1);
  __asm__ volatile("mv sp, %0\n jr %1" : : "r"(current->saved[0]), "r"(current->entry));
}

#else

#define EACH_REGISTER(text)                                                             \
  ".irp n, 1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30," \
  "31\n" text "\n.endr\n"

void handler(void);

void tick(void) {
  *(volatile uint64_t*)0x2004000 = *(volatile uint64_t*)0x200bff8 + 2000;
  current = next_task();
}

#if defined(PREEMPTS)  // The handler saves all in the control block, and has a stack of its own.

_Alignas(16) uint32_t handler_stack[128];
FUNCTION("handler", "csrrw sp, mscratch, sp\n" EACH_REGISTER("sw x\\n, 4*\\n(sp)")
         "csrr t0, mscratch\n sw t0, 8(sp)\n csrr t0, mepc\n sw t0, 0(sp)\n"
         "la sp, handler_stack + 512\n call tick\n lw sp, current\n csrw mscratch, sp\n"
         "lw t0, 0(sp)\n csrw mepc, t0\n" EACH_REGISTER("lw x\\n, 4*\\n(sp)")
         "lw sp, 8(sp)\n mret\n");

static void prepare(struct task* task, uint32_t* top) {
  task->saved[0] = (uintptr_t)task->entry;
  task->saved[2] = (uintptr_t)top;
}

#elif defined(PREEMPTS_IN_PLACE)  // The handler runs on the stack of the task that it interrupts.

FUNCTION("handler", "addi sp, sp, -128\n" EACH_REGISTER("sw x\\n, 4*\\n(sp)")
         "csrr t0, mepc\n sw t0, 0(sp)\n mv a0, sp\n call choose\n mv sp, a0\n"
         "lw t0, 0(sp)\n csrw mepc, t0\n" EACH_REGISTER("lw x\\n, 4*\\n(sp)")
         "addi sp, sp, 128\n mret\n");

uint32_t choose(uint32_t sp) {
  if (current != NULL) current->saved[0] = sp;
  tick();
  return current->saved[0];
}

static void prepare(struct task* task, uint32_t* top) {
  top[-32] = (uintptr_t)task->entry;
  task->saved[0] = (uintptr_t)(top - 32);
}

#endif

static NOINLINE void yield(void) {
  if (current != NULL) return;
  *(volatile uint64_t*)0x2004000 = 0;
  __asm__ volatile("csrw mscratch, %0\n csrw mtvec, %1\n csrs mie, %2\n csrsi mstatus, 8\n 1: j 1b"
                   :
                   : "r"(&outside), "r"(handler), "r"(0x80));
}

#endif

#ifndef ENTERED
#define ENTERED() ((void)0)
#endif

static void create(int slot, const char* name, void (*entry)(void)) {
  tasks[slot].name = name;
  tasks[slot].entry = entry;
  prepare(&tasks[slot], stacks[slot] + STACK_WORDS);
}

static NOINLINE void job(int turns) {
  PQVP_REGION_BEGIN("job");
  for (int turn = 0; turn < turns; ++turn) {
    spin(5000);
    yield();
  }
  PQVP_REGION_END();
}

static NOINLINE void rest(void) {
  ++done;
  for (;;) yield();
}

static void alpha(void) {
  ENTERED();
  job(10);
#ifdef RESTART
  PQVP_REGION_BEGIN("abandoned");
#endif
  rest();
}

static void gamma_(void) {
  ENTERED();
  job(3);
  rest();
}

NOINLINE void halfway(void) { __asm__ volatile(""); }

static void beta(void) {
  ENTERED();
  fill_frame();
#ifdef LEVELS
  for (int i = 0; i < 100; ++i) recurse(1);  // This has it translated.
  yield();
  yield();
  recurse(LEVELS);
#endif
  yield();
  halfway();
#ifdef RESET
  static __attribute__((section(".preserve"))) int resets;
  PQVP_REGION_BEGIN("cut");
  if (resets++ == 0) *(volatile uint32_t*)0x100000 = 0x7777;
  PQVP_REGION_END();
#endif
  job(20);
  while (done < 1) yield();
#ifdef RESTART
  create(0, "gamma", gamma_);
  while (done < 2) yield();
#endif
  exit(0);
}

int main(void) {
  create(0, "alpha", alpha);
  create(1, "beta", beta);
  yield();
  return 1;
}
