// A native build of an image only runs `kat`, which needs no file.

#include <stdio.h>

#include "firmware/apps/kem/files.h"

static bool refuse(const struct file* file) {
  fprintf(stderr, "error: a native build cannot use the file '%s'\n", file->path);
  return false;
}

bool read_input(const struct file* file) { return refuse(file); }
bool check_outputs(const struct file* files, size_t count) { return count == 0 || refuse(files); }
bool write_outputs(const struct file* files, size_t count) { return count == 0 || refuse(files); }
