#pragma once

// The commands of a Classic McEliece image for a platform, which never holds the public key.

#include "firmware/apps/kem/commands.h"

#ifdef KEM_IN_PIECES
enum { KEY_IS_IN_PIECES = true };

enum status run_kat(const struct arguments* arguments, const struct exchange* values);
enum status run_keypair(const struct arguments* arguments, const struct exchange* values);
enum status run_encaps(const struct arguments* arguments, const struct exchange* values);
#else
enum { KEY_IS_IN_PIECES = false };
#endif
