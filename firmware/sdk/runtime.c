// Calls main with the host's command line, and hands its result back to the host.

#include <pqvp/memory.h>
#include <semihost.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command_line.h"

enum { BAD_COMMAND_LINE = 2 };

int main(int argc, char** argv);
void __libc_init_array(void);  // NOLINT(bugprone-reserved-identifier): picolibc's name.

static inline void fetch_line(char* line, int bytes) {
  if (sys_semihost_get_cmdline(line, bytes) != 0) {
    fprintf(stderr, "error: the command line is longer than %d bytes\n", bytes - 1);
    exit(BAD_COMMAND_LINE);
  }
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

enum { LINE_BYTES = PQVP_RAM_SIZE < 0x8000 ? 128 : PQVP_RAM_SIZE / 256 };

// Not inlined, so that this room is free again when main runs.
static __attribute__((noinline)) size_t measure_line(void) {
  char line[LINE_BYTES];
  line[0] = '\0';  // A host without a command line may write nothing.
  fetch_line(line, LINE_BYTES);
  return strlen(line) + 1;
}

// A small RAM cannot spare room for the longest line, so the stack keeps just the one given.
_Noreturn void pqvp_run_main(void) {
  __libc_init_array();
  char line[measure_line()];
  line[0] = '\0';
  if (sizeof line > 1) fetch_line(line, (int)sizeof line);
  size_t entries = 3;  // A program name, the first word, and NULL.
  for (const char* next = line; *next != '\0'; ++next) entries += *next == ' ';
  char* argv[entries];
  run_line(line, argv);
}

#else

enum { LINE_BYTES = 4096 };

_Noreturn void pqvp_run_main(void) {
  static char line[LINE_BYTES] PQVP_UNINITIALIZED;
  static char* argv[PQVP_ARGV_ENTRIES(LINE_BYTES)] PQVP_UNINITIALIZED;

  __libc_init_array();
  fetch_line(line, LINE_BYTES);
  run_line(line, argv);
}

#endif
