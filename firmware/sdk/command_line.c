#include "command_line.h"

#include <stdbool.h>
#include <string.h>

static char* skip_spaces(char* text) {
  while (*text == ' ') ++text;
  return text;
}

static bool starts_with_program_name(const char* line) {
  static const char suffix[] = ".elf";
  const size_t suffix_length = sizeof suffix - 1;
  const size_t length = strcspn(line, " ");
  return *line != '"' && length >= suffix_length &&
         memcmp(line + length - suffix_length, suffix, suffix_length) == 0;
}

// The two functions below leave a finished string at `word` and return the rest of the line.

static char* take_plain_word(char* word) {
  char* end = word + strcspn(word, " ");
  if (*end == '\0') return end;
  *end = '\0';
  return end + 1;
}

static char* take_quoted_word(char* word) {
  char* next = word + 1;
  while (*next != '"') {
    if (*next == '\\') ++next;
    if (*next == '\0') return NULL;
    *word++ = *next++;
  }
  *word = '\0';
  ++next;
  return *next == ' ' || *next == '\0' ? next : NULL;
}

int pqvp_split_command_line(char* line, char** argv) {
  static char default_name[] = "firmware";
  int argc = 0;
  line = skip_spaces(line);
  if (!starts_with_program_name(line)) argv[argc++] = default_name;
  while (*line != '\0') {
    argv[argc++] = line;
    line = *line == '"' ? take_quoted_word(line) : take_plain_word(line);
    if (line == NULL) return -1;
    line = skip_spaces(line);
  }
  argv[argc] = NULL;
  return argc;
}
