#pragma once

// Enough for any line that fits in `line_bytes`: a program name, one-letter words, and NULL.
#define PQVP_ARGV_ENTRIES(line_bytes) ((line_bytes) / 2 + 2)

// Splits a semihosted command line in place, and returns argc, or -1 if its quoting is broken.
//
// Spaces separate words. A word that starts with a double quote runs to the closing one, and
// inside it a backslash stands for the character that follows.
//
// pqvp sends no program name, while QEMU without `arg=` sends the path of the kernel. So the first
// word is argv[0] only if it is unquoted and ends in ".elf"; otherwise argv[0] is "firmware".
int pqvp_split_command_line(char* line, char** argv);
