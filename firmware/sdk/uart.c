#include <pqvp/board.h>
#include <pqvp/uart.h>

// The 16550's registers, and their bits.
enum { DATA = PQVP_UART_BASE, IER = DATA + 1, MCR = DATA + 4, LSR = DATA + 5, MSR = DATA + 6 };
enum { IER_RECEIVE = 0x01, IER_TRANSMIT = 0x02 };
enum { LSR_DATA_READY = 0x01, LSR_TRANSMIT_EMPTY = 0x20 };
enum { MCR_OUT1 = 0x04, MSR_RING = 0x40 };

void pqvp_uart_write(uint8_t byte) {
  while ((*pqvp_register8(LSR) & LSR_TRANSMIT_EMPTY) == 0) continue;
  *pqvp_register8(DATA) = byte;
}

// While OUT1 is set, pqvp's UART signals the end of the input with the ring indicator. Other
// platforms never set that bit, so there this waits until a byte comes.
bool pqvp_uart_await_input(void) {
  *pqvp_register8(MCR) |= MCR_OUT1;
  while (!pqvp_uart_can_read()) {
    if ((*pqvp_register8(MSR) & MSR_RING) != 0) return false;
  }
  return true;
}

uint8_t pqvp_uart_read(void) {
  // Past the end of the input this sleeps, which pqvp reports as an error. Polling would hang.
  while (!pqvp_uart_can_read() && !pqvp_uart_await_input()) __asm__ volatile("wfi");
  return *pqvp_register8(DATA);
}

bool pqvp_uart_can_read(void) { return (*pqvp_register8(LSR) & LSR_DATA_READY) != 0; }

void pqvp_uart_set_interrupts(bool on_receive, bool on_transmit) {
  *pqvp_register8(IER) = (on_receive ? IER_RECEIVE : 0) | (on_transmit ? IER_TRANSMIT : 0);
}
