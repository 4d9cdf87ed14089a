// The standard streams. Output uses the UART because QEMU sends semihosted console output to its
// standard error, where it would mix with diagnostics.

#include <pqvp/uart.h>
#include <semihost.h>
#include <stdio.h>

#if defined(PQVP_PLATFORM) && !defined(PQVP_UART_BASE)

// Without a UART, the host's console serves.
static int put_console(char character, FILE* stream) {
  return sys_semihost_putc(character, stream);
}

static int get_console(FILE* stream) {
  (void)stream;
  static int handle = -1;
  if (handle < 0) handle = sys_semihost_open(":tt", SH_OPEN_R);
  unsigned char character = 0;
  return handle >= 0 && sys_semihost_read(handle, &character, 1) == 0 ? character : _FDEV_EOF;
}

#else

static int put_console(char character, FILE* stream) {
  (void)stream;
  pqvp_uart_write((uint8_t)character);
  return (unsigned char)character;
}

static int get_console(FILE* stream) {
  (void)stream;
  return pqvp_uart_can_read() || pqvp_uart_await_input() ? pqvp_uart_read() : _FDEV_EOF;
}

#endif

static int put_host_error(char character, FILE* stream) {
  (void)stream;
  static int handle = -1;
  // Semihosting's name for standard error is the console, opened for appending.
  if (handle < 0) handle = sys_semihost_open(":tt", SH_OPEN_A);
  if (handle < 0 || sys_semihost_write(handle, &character, 1) != 0) return EOF;
  return (unsigned char)character;
}

static FILE console = FDEV_SETUP_STREAM(put_console, get_console, NULL, _FDEV_SETUP_RW);
static FILE host_error = FDEV_SETUP_STREAM(put_host_error, NULL, NULL, _FDEV_SETUP_WRITE);

FILE* const stdin = &console;
FILE* const stdout = &console;
FILE* const stderr = &host_error;
