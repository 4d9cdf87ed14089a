// Where mtvec points. A host call arrives here only on a core whose ebreak the simulator cannot
// catch, and goes on to the mailbox.

#include <pqvp/encodings/core.h>

#ifndef PQVP_PLATFORM
#define PQVP_MAILBOX_BASE CORE_MAILBOX_BASE
#endif

#define BREAKPOINT 3
#define HOST_CALL_MARK 0x01f0  // The upper half of the `slli x0, x0, 31` before the ebreak.

  // Falls through, with the call done and mepc past it, if the trap is a host call. Uses t0.
  .macro forward_host_call otherwise
#ifdef PQVP_MAILBOX_BASE
  csrr t0, mcause
  addi t0, t0, -BREAKPOINT
  bnez t0, \otherwise
  csrr t0, mepc
  lhu t0, -2(t0)
  addi t0, t0, -HOST_CALL_MARK
  bnez t0, \otherwise
  li t0, PQVP_MAILBOX_BASE
  sw a1, CORE_MAILBOX_ARGUMENT(t0)
  sw a0, CORE_MAILBOX_OPERATION(t0)
  lw a0, CORE_MAILBOX_RESULT(t0)
  csrr t0, mepc
  addi t0, t0, 4
  csrw mepc, t0
#else
  j \otherwise
#endif
  .endm

  // The CV32E40P ignores the low eight bits of the address in mtvec. Ibex also forces vectored mode,
  // in which interrupt N enters 4 N bytes further on, so each of those places holds a jump.
  .macro entry name
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
  .balign 256
\name:
  .option push
  .option norvc
  .option norelax
  .rept 32
  j .Lafter_vectors\@
  .endr
  .option pop
.Lafter_vectors\@:
  .endm

#ifndef PQVP_CORE_LACKS_CSRS

// The entry when no handler is installed. It uses no stack, since a bad one may have caused the
// trap. Any trap but a host call is repeated with mtvec at 0, so that pqvp reports its cause.
  entry pqvp_unhandled_trap_entry
  csrw mscratch, t0
  forward_host_call 1f
  csrr t0, mscratch
  mret
1:
  csrw mtvec, zero
  csrr t0, mscratch
  mret
  .size pqvp_unhandled_trap_entry, . - pqvp_unhandled_trap_entry

// The entry when a handler is installed. It leaves mscratch free for the program.
  entry pqvp_handled_trap_entry
  sw t0, -4(sp)
  forward_host_call 1f
  lw t0, -4(sp)
  mret
1:
  lw t0, -4(sp)
  j pqvp_call_trap_handler
  .size pqvp_handled_trap_entry, . - pqvp_handled_trap_entry

#else

// Without traps, this takes the place of picolibc's function with the ebreak.
  .section .text.sys_semihost, "ax"
  .globl sys_semihost
  .type sys_semihost, @function
sys_semihost:
#ifdef PQVP_MAILBOX_BASE
  li t0, PQVP_MAILBOX_BASE
#else
  la t0, pqvp_the_platform_has_no_mailbox
#endif
  sw a1, CORE_MAILBOX_ARGUMENT(t0)
  sw a0, CORE_MAILBOX_OPERATION(t0)
  lw a0, CORE_MAILBOX_RESULT(t0)
  ret
  .size sys_semihost, . - sys_semihost

#endif
