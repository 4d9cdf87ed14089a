#pragma once

#include "firmware/crypto/backends/cache_paper/slots.h"
#include "firmware/crypto/mceliece/parameters.h"

enum { MATRIX_MASK_SLOT, MATRIX_PRODUCT_SLOT, MATRIX_RESERVED_SLOTS };

// The lines of a padded matrix row in the paper's geometry.
enum {
  PAPER_MATRIX_LINES =
      ((MCELIECE_VECTOR_BYTES - 1) / (PAPER_LINE_BYTES * PAPER_ROW_LINES) + 1) * PAPER_ROW_LINES
};

// One slot for each row. mceliece_matrix_clear lays them out.
extern struct slots matrix_slots;
