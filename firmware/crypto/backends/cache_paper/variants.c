#include <stddef.h>

#include "firmware/crypto/backends/cache_paper/syndromes.h"

const struct mceliece_variant* const mceliece_variants[] = {&mceliece_cache_variant,
#ifdef MCELIECE_ALL_VARIANTS
                                                            &mceliece_reference_variant,
                                                            &mceliece_no_identity_variant,
                                                            &mceliece_transposed_variant,
                                                            &mceliece_transposed_cache_variant,
#endif
                                                            NULL};
