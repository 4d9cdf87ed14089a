#include <pqvp/board.h>
#include <pqvp/uart.h>

// The 16550's registers, and their bits.
enum { DATA = PQVP_UART_BASE, IER = PQVP_UART_BASE + 1, LSR = PQVP_UART_BASE + 5 };
enum { IER_RECEIVE = 0x01, IER_TRANSMIT = 0x02 };
enum { LSR_DATA_READY = 0x01, LSR_TRANSMIT_EMPTY = 0x20 };

void pqvp_uart_write(uint8_t byte) {
  while ((*pqvp_register8(LSR) & LSR_TRANSMIT_EMPTY) == 0) continue;
  *pqvp_register8(DATA) = byte;
}

uint8_t pqvp_uart_read(void) {
  while (!pqvp_uart_can_read()) continue;
  return *pqvp_register8(DATA);
}

bool pqvp_uart_can_read(void) { return (*pqvp_register8(LSR) & LSR_DATA_READY) != 0; }

void pqvp_uart_set_interrupts(bool on_receive, bool on_transmit) {
  *pqvp_register8(IER) = (on_receive ? IER_RECEIVE : 0) | (on_transmit ? IER_TRANSMIT : 0);
}
