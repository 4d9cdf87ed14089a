// Calls main with the host's command line, and hands its result back to the host.

#include <pqvp/memory.h>
#include <semihost.h>
#include <stdio.h>
#include <stdlib.h>

#include "command_line.h"

enum { BAD_COMMAND_LINE = 2 };

int main(int argc, char** argv);
void __libc_init_array(void);  // NOLINT(bugprone-reserved-identifier): picolibc's name.

static inline _Noreturn void refuse_long_line(int line_bytes) {
  fprintf(stderr, "error: the command line is longer than %d bytes\n", line_bytes - 1);
  exit(BAD_COMMAND_LINE);
}

static inline _Noreturn void run_line(char* line, char** argv) {
  const int argc = pqvp_split_command_line(line, argv);
  if (argc < 0) {
    fputs("error: a quoted argument must end in a quote, then a space or nothing\n", stderr);
    exit(BAD_COMMAND_LINE);
  }
  exit(main(argc, argv));
}

#if defined(PQVP_PLATFORM) && PQVP_RAM_SIZE < 0x100000

// A small RAM cannot spare room for the longest line, so the stack holds just the one given.
enum { LINE_BYTES = PQVP_RAM_SIZE < 0x8000 ? 128 : PQVP_RAM_SIZE / 256, STEP_BYTES = 32 };

_Noreturn void pqvp_run_main(void) {
  __libc_init_array();
  // The host does not tell the length, but refuses a buffer that is too short.
  for (int tried = 0; tried < LINE_BYTES; tried += STEP_BYTES) {
    char line[tried + STEP_BYTES < LINE_BYTES ? tried + STEP_BYTES : LINE_BYTES];
    line[0] = '\0';
    if (sys_semihost_get_cmdline(line, (int)sizeof line) != 0) continue;
    size_t entries = 3;  // A program name, the first word, and NULL.
    for (const char* next = line; *next != '\0'; ++next) entries += *next == ' ';
    char* argv[entries];
    run_line(line, argv);
  }
  refuse_long_line(LINE_BYTES);
}

#else

enum { LINE_BYTES = 4096 };

_Noreturn void pqvp_run_main(void) {
  static char line[LINE_BYTES] PQVP_UNINITIALIZED;
  static char* argv[PQVP_ARGV_ENTRIES(LINE_BYTES)] PQVP_UNINITIALIZED;

  __libc_init_array();
  if (sys_semihost_get_cmdline(line, LINE_BYTES) != 0) refuse_long_line(LINE_BYTES);
  run_line(line, argv);
}

#endif
