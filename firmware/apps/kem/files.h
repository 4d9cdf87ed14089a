#pragma once

// Keys, ciphertexts and secrets as raw files on the host. A function that returns false has put a
// message on standard error.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct file {
  const char* path;
  const char* content;  // What messages call the file, such as "public key".
  uint8_t* bytes;
  size_t size;
};

// Refuses a file of any other size.
bool read_input(const struct file* file);

// Finds a bad path before a long computation rather than after it. Changes nothing.
bool check_outputs(const struct file* files, size_t count);

// Replaces no older file until all the new ones are complete.
bool write_outputs(const struct file* files, size_t count);
