#pragma once

#include <stdbool.h>
#include <stdint.h>

// Both wait until the UART is ready.
void pqvp_uart_write(uint8_t byte);
uint8_t pqvp_uart_read(void);

bool pqvp_uart_can_read(void);
// Waits until there is a byte to read, or returns false because the input has ended.
bool pqvp_uart_await_input(void);

// Chooses when the UART raises PQVP_UART_SOURCE: while it holds a received byte, while it can take
// one to send, both or neither.
void pqvp_uart_set_interrupts(bool on_receive, bool on_transmit);

// The same for any UART of a platform that has several, by its PQVP_NAME_BASE.
void pqvp_uart_write_at(uintptr_t base, uint8_t byte);
uint8_t pqvp_uart_read_at(uintptr_t base);
bool pqvp_uart_can_read_at(uintptr_t base);
bool pqvp_uart_await_input_at(uintptr_t base);
void pqvp_uart_set_interrupts_at(uintptr_t base, bool on_receive, bool on_transmit);
