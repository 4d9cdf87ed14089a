#pragma once

// Included first in a plug-in, to stop Verilator's runtime from printing to standard output or
// ending the process. runtime.cpp has the replacements.
#define VL_PRINTF pqvp_capture_printf
#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
// Otherwise the runtime looks for a global sc_time_stamp().
#define VL_TIME_CONTEXT

[[gnu::format(printf, 1, 2)]] int pqvp_capture_printf(const char* format, ...);
