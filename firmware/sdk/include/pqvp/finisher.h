#pragma once

#include <stdint.h>

// Ends the run at once through the test finisher, with no atexit handlers and no host call. On a
// platform without a finisher, it makes a host call after all.
_Noreturn void pqvp_finish(uint8_t status);

// Resets the core and the devices, so that the firmware starts again. Memory keeps whatever is not
// loaded anew, such as the section .noinit.
_Noreturn void pqvp_reset(void);
