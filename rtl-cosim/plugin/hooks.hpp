#pragma once

// Comes before everything else in a plug-in, to keep Verilator's runtime off standard output and
// from ending the process. runtime.cpp has the replacements.
#define VL_PRINTF pqvp_capture_printf
#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
// Otherwise the runtime looks for a global sc_time_stamp().
#define VL_TIME_CONTEXT

[[gnu::format(printf, 1, 2)]] int pqvp_capture_printf(const char* format, ...);
