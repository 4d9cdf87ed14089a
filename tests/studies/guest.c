// Firmware for the tests of studies. `guest MODE [WORD]`.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void work(const char* region, long steps) {
  __asm__ volatile("slti x0, %0, 1" : : "r"(region) : "memory");
  for (volatile long step = 0; step < steps; ++step) continue;
  __asm__ volatile("slti x0, x0, 2" : : : "memory");
}

int main(int argc, char** argv) {
  const char* const mode = argc > 1 ? argv[1] : "";
  const char* const word = argv[argc - 1];
  if (strcmp(mode, "count") == 0) work("loop", strtol(word, NULL, 10));
  if (strcmp(mode, "say") == 0) puts(word);
  if (strcmp(mode, "exit") == 0) return (int)strtol(word, NULL, 10);
  while (strcmp(mode, "hang") == 0) work("forever", 1000000);
  if (strcmp(mode, "read") == 0) return fgetc(fopen(word, "r")) - '0';
  if (strcmp(mode, "write") == 0) {
    FILE* const file = fopen("written", "w");
    return fputs(word, file) < 0 || fclose(file) != 0;
  }
  if (strcmp(mode, "names") == 0) {
    work("=1+1", 100);
    work("<img src=x onerror=alert(1)>&\"", 200);
    work("_$\\frac$,\x1b[2J", 300);
    puts("\x01</pre><script>alert(2)</script>\xff");
    return (int)strtol(word, NULL, 10);
  }
  return 0;
}
