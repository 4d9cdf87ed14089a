// Lends the heap to a library whose operands would overflow the image's stack.

#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): asks the C library for sbrk.

#include <pqvp/kem.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The linker script defines these.
extern char __stack[], pqvp_stack_size[];  // NOLINT(bugprone-reserved-identifier)

// More than the frames that may follow.
enum { SPARE_BYTES = 64 << 10 };

void* pqvp_kem_borrow(size_t bytes) {
  const uintptr_t used = (uintptr_t)__stack - (uintptr_t)__builtin_frame_address(0);
  if (used + bytes + SPARE_BYTES <= (uintptr_t)pqvp_stack_size) return NULL;
  void* memory = sbrk((ptrdiff_t)bytes);
  if ((intptr_t)memory != -1) return memory;
  fprintf(stderr, "error: the heap lacks the %zu bytes that the cache's operands need\n", bytes);
  exit(EXIT_FAILURE);
}

void pqvp_kem_give_back(void* memory, size_t bytes) {
  (void)memory;
  sbrk(-(ptrdiff_t)bytes);
}
