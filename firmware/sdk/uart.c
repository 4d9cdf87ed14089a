#include <pqvp/uart.h>

#include "devices.h"

// The 16550's registers, and their bits.
enum { DATA = 0, IER = 1, MCR = 4, LSR = 5, MSR = 6 };
enum { IER_RECEIVE = 0x01, IER_TRANSMIT = 0x02 };
enum { LSR_DATA_READY = 0x01, LSR_TRANSMIT_EMPTY = 0x20 };
enum { MCR_OUT1 = 0x04, MSR_RING = 0x40 };

void pqvp_uart_write_at(uintptr_t base, uint8_t byte) {
  while ((*pqvp_register8(base + LSR) & LSR_TRANSMIT_EMPTY) == 0) continue;
  *pqvp_register8(base + DATA) = byte;
}

bool pqvp_uart_can_read_at(uintptr_t base) {
  return (*pqvp_register8(base + LSR) & LSR_DATA_READY) != 0;
}

// While OUT1 is set, pqvp's UART signals the end of the input with the ring indicator. Other
// platforms never set that bit, so there this waits until a byte comes.
bool pqvp_uart_await_input_at(uintptr_t base) {
  *pqvp_register8(base + MCR) |= MCR_OUT1;
  while (!pqvp_uart_can_read_at(base)) {
    if ((*pqvp_register8(base + MSR) & MSR_RING) != 0) return false;
  }
  return true;
}

inline uint8_t pqvp_uart_read_at(uintptr_t base) {
  // Past the end of the input this sleeps, which pqvp reports as an error. Polling would hang.
  while (!pqvp_uart_can_read_at(base) && !pqvp_uart_await_input_at(base)) __asm__ volatile("wfi");
  return *pqvp_register8(base + DATA);
}

void pqvp_uart_set_interrupts_at(uintptr_t base, bool on_receive, bool on_transmit) {
  *pqvp_register8(base + IER) = (on_receive ? IER_RECEIVE : 0) | (on_transmit ? IER_TRANSMIT : 0);
}

void pqvp_uart_write(uint8_t byte) { pqvp_uart_write_at(PQVP_UART_BASE, byte); }

bool pqvp_uart_await_input(void) { return pqvp_uart_await_input_at(PQVP_UART_BASE); }

uint8_t pqvp_uart_read(void) { return pqvp_uart_read_at(PQVP_UART_BASE); }

bool pqvp_uart_can_read(void) { return pqvp_uart_can_read_at(PQVP_UART_BASE); }

void pqvp_uart_set_interrupts(bool on_receive, bool on_transmit) {
  pqvp_uart_set_interrupts_at(PQVP_UART_BASE, on_receive, on_transmit);
}
