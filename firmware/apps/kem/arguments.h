#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/random.h"

enum command { COMMAND_KAT, COMMAND_KEYPAIR, COMMAND_ENCAPS, COMMAND_DECAPS, COMMAND_HELP };

enum { MAX_PATHS = 3 };

struct arguments {
  enum command command;
  const char* paths[MAX_PATHS];  // In the order of the usage text.
  uint32_t count;
  size_t variant;
  bool has_seed;
  uint8_t seed[TEST_SEED_BYTES];
};

extern const char usage[];

// False, after a message on standard error, if the arguments are wrong.
bool parse_arguments(struct arguments* arguments, int argc, char** argv);
