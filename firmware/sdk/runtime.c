// Calls main with the host's command line, and hands its result back to the host.

#include <pqvp/memory.h>
#include <semihost.h>
#include <stdio.h>
#include <stdlib.h>

#include "command_line.h"

// The line and its words take three times this much, which a small RAM cannot spare.
#if defined(PQVP_PLATFORM) && PQVP_RAM_SIZE < 0x100000
enum { LINE_BYTES = PQVP_RAM_SIZE < 0x8000 ? 128 : PQVP_RAM_SIZE / 256 };
#else
enum { LINE_BYTES = 4096 };
#endif
enum { BAD_COMMAND_LINE = 2 };

int main(int argc, char** argv);
void __libc_init_array(void);  // NOLINT(bugprone-reserved-identifier): picolibc's name.

_Noreturn void pqvp_run_main(void) {
  static char line[LINE_BYTES] PQVP_UNINITIALIZED;
  static char* argv[PQVP_ARGV_ENTRIES(LINE_BYTES)] PQVP_UNINITIALIZED;

  __libc_init_array();
  if (sys_semihost_get_cmdline(line, LINE_BYTES) != 0) {
    fprintf(stderr, "error: the command line is longer than %d bytes\n", LINE_BYTES - 1);
    exit(BAD_COMMAND_LINE);
  }
  const int argc = pqvp_split_command_line(line, argv);
  if (argc < 0) {
    fputs("error: a quoted argument must end in a quote, then a space or nothing\n", stderr);
    exit(BAD_COMMAND_LINE);
  }
  exit(main(argc, argv));
}
