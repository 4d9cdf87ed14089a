#pragma once

// What a task has in the blocks, and how a context switch keeps it.

#include <pqvp/context.h>

struct blocks {
  struct pqvp_tyrca_context tyrca;
#ifdef HAS_VECTOR_UNIT
  struct pqvp_vector_context vector;
#endif
};

void blocks_save(struct blocks* blocks);
void blocks_restore(struct blocks* blocks);

// For a new task, and for a deleted one, which may have been in the middle of a secret.
void blocks_forget(struct blocks* blocks);

// The example can clear these, to show what goes wrong. A real application has no use for them.
extern bool keeps_tyrca;
extern bool keeps_vector;
