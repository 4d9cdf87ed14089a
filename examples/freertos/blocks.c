#include "blocks.h"

bool keeps_tyrca = true;
bool keeps_vector = true;

void blocks_save(struct blocks* blocks) {
  if (keeps_tyrca) pqvp_tyrca_save(&blocks->tyrca);
#ifdef HAS_VECTOR_UNIT
  if (keeps_vector) pqvp_vector_save(&blocks->vector);
#endif
}

void blocks_restore(struct blocks* blocks) {
  if (keeps_tyrca) pqvp_tyrca_restore(&blocks->tyrca);
#ifdef HAS_VECTOR_UNIT
  if (keeps_vector) pqvp_vector_restore(&blocks->vector);
#endif
}

void blocks_forget(struct blocks* blocks) {
  pqvp_tyrca_forget(&blocks->tyrca);
#ifdef HAS_VECTOR_UNIT
  pqvp_vector_forget(&blocks->vector);
#endif
}
