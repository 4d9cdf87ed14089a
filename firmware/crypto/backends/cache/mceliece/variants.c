#include <stddef.h>

#include "firmware/crypto/backends/cache/mceliece/syndrome_planes.h"
#include "firmware/crypto/mceliece/hooks.h"

const struct mceliece_variant* const mceliece_variants[] = {&mceliece_planes_variant,
#ifdef MCELIECE_ALL_VARIANTS
                                                            &mceliece_blocked_variant,
                                                            &mceliece_reference_variant,
                                                            &mceliece_no_identity_variant,
                                                            &mceliece_transposed_variant,
#endif
                                                            NULL};
