#pragma once

#include "firmware/crypto/backends/cache/mceliece/elimination.h"

// The f sets' step, on a matrix in echelon form: swaps the last 32 pivot columns to the front of
// their window, there and in `ordering`. False if an earlier pivot is out of its place.
bool move_window_pivots(struct matrix* matrix, struct mceliece_ordering* ordering);
