#pragma once

// Code that is tested for constant time under Valgrind calls its secrets "undefined". This stands
// in for Valgrind's header, and gives those marks to --check-leaks.

#include <pqvp/hints.h>

#define VALGRIND_MAKE_MEM_UNDEFINED(address, bytes) PQVP_SECRET(address, bytes)
#define VALGRIND_MAKE_MEM_DEFINED(address, bytes) PQVP_PUBLIC(address, bytes)
