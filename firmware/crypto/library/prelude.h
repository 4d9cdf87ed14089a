#pragma once

// The compiler reads this before each file of a library or a tuned image.

// Every global name of a library starts with its scheme's, so that several link into one program.
#ifdef KEM_PREFIX
#define KEM_JOIN(prefix, name) prefix##name
#define KEM_JOIN_EXPANDED(prefix, name) KEM_JOIN(prefix, name)
#include <pqvp/kem/names.h>
#endif

#ifndef __ASSEMBLER__

#ifndef __OPTIMIZE__
#error "Compile the KEM libraries with -Os, -O2 or -O3: how much stack they wipe depends on that."
#endif

#include <stddef.h>

void* kem_copy(void* restrict out, const void* restrict in, size_t bytes);
void* kem_fill(void* out, int byte, size_t bytes);

// A C library that is built for size copies a byte at a time. These lines send this file's calls,
// and those that the compiler adds, to the two above. The rest of the program keeps its own.
#define KEM_TEXT(name) #name
#define KEM_REDIRECT(from, to) __asm__(".weakref " #from ", " KEM_TEXT(to) "\n.globl " KEM_TEXT(to))
KEM_REDIRECT(memcpy, kem_copy);
KEM_REDIRECT(memset, kem_fill);

#endif
