#pragma once

// Keys, ciphertexts and secrets as raw files on the host. A function that returns false has put a
// message on standard error.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef KEM_IN_PIECES
// Four rows of mceliece348864's key, which is the least that encapsulation takes at full speed.
enum { PIECE_BYTES = 1360 };

// What makes or takes the bytes of a file that is never whole in memory.
struct pieces {
  void (*handle)(struct pieces* pieces, uint8_t* piece, size_t bytes);
  void* state;
  bool refused;  // For `handle` to set.
};
#endif

struct file {
  const char* path;
  const char* content;  // What messages call the file, such as "public key".
  uint8_t* bytes;
  size_t size;
#ifdef KEM_IN_PIECES
  struct pieces* pieces;  // Unless it is null, it stands in for `bytes`.
#endif
};

#ifdef KEM_IN_PIECES
// As read_input, but it reads nothing.
bool check_input(const struct file* file);
#endif

// Refuses a file of any other size.
bool read_input(const struct file* file);

// Finds a bad path before a long computation rather than after it. Changes nothing.
bool check_outputs(const struct file* files, size_t count);

// Replaces no older file until all the new ones are complete.
bool write_outputs(const struct file* files, size_t count);
