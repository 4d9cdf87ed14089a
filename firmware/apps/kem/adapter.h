#pragma once

#include <stdbool.h>

// False if a library's call found its input malformed. kem.h can report no other failure, so those
// end the program.
bool check_status(int status);
