// Uses everything in <pqvp/csram.h>, and prints what comes of it for the host to judge.

#include <pqvp/csram.h>
#include <pqvp/hints.h>
#include <stdio.h>

// Odd sizes, so that only the attribute can align what follows. `large` needs CSRAM_SIZE.
static char first[] PQVP_CSRAM_DATA = "first";
static char second[] PQVP_CSRAM_DATA = "second";
static uint8_t large[300001] PQVP_CSRAM_UNINITIALIZED;

struct line {
  uint32_t words[CSRAM_LINE_BYTES / 4];
};

struct operands {
  struct line d, a, b;
};

static struct operands lines PQVP_CSRAM_UNINITIALIZED;

static void print_result(const char* name) {
  printf("%s ", name);
  for (size_t i = 0; i < CSRAM_LINE_BYTES; ++i) printf("%02x", ((const uint8_t*)&lines.d)[i]);
  putchar('\n');
}

#define TRY(name, ...) (lines = *operands, csram_##name(d, __VA_ARGS__), print_result(#name))
#define TRY_LANES(name, ...) \
  (TRY(name##8, __VA_ARGS__), TRY(name##16, __VA_ARGS__), TRY(name##32, __VA_ARGS__))

static void try_instructions(const struct operands* operands) {
  const uint32_t d = csram_line_of(&lines.d);
  const uint32_t a = csram_line_of(&lines.a);
  const uint32_t b = csram_line_of(&lines.b);
  TRY_LANES(broadcast, 0x89abcdef);
  TRY_LANES(shift_left, a, 3);
  TRY_LANES(shift_right, a, 9);
  TRY_LANES(absolute, a);
  TRY_LANES(add, a, b);
  TRY_LANES(subtract, a, b);
  TRY_LANES(add_saturated, a, b);
  TRY_LANES(subtract_saturated, a, b);
  TRY_LANES(multiply, a, b);
  TRY_LANES(multiply_add, a, b);
  TRY_LANES(compare, a, b);
  TRY_LANES(copy_if_eq, a, b);
  TRY_LANES(copy_if_ge, a, b);
  TRY_LANES(copy_if_gt, a, b);
  TRY_LANES(copy_if_le, a, b);
  TRY_LANES(copy_if_lt, a, b);
  TRY_LANES(copy_if_ne, a, b);
  TRY(copy, a);
  TRY(not, a);
  TRY(or_reduce, a);
  TRY(swap32, a);
  TRY(swap64, a);
  TRY(and, a, b);
  TRY(or, a, b);
  TRY(xor, a, b);
  TRY(nand, a, b);
  TRY(nor, a, b);
  TRY(xnor, a, b);
}

static void show_sections(void) {
  uint8_t* last = &large[sizeof large - 1];
  printf("%s %s %d\n", (const char*)csram_address_of(csram_line_of(first)),
         (const char*)csram_address_of(csram_line_of(second)), *last);
  csram_copy(csram_line_of(last), csram_line_of(second));
  printf("%c\n", *last);
}

// A compiler that saw no link with the copy would drop the store of 1, and know that d is 7.
static void show_ordering(void) {
  lines.d.words[0] = 7;
  lines.a.words[0] = 1;
  csram_copy(csram_line_of(&lines.d), csram_line_of(&lines.a));
  lines.a.words[0] = 2;
  printf("%d\n", (int)lines.d.words[0]);
}

__attribute__((noinline)) static void issue_constant(void) {
  PQVP_REGION_BEGIN("constant");
  csram_add16(3, 1, 2);
  PQVP_REGION_END();
}

// With the name of a file of operands, it tries every instruction on each set in it.
int main(int argc, char** argv) {
  if (argc == 1) {
    show_sections();
    show_ordering();
    issue_constant();
    return 0;
  }
  FILE* file = fopen(argv[1], "rb");
  if (file == NULL) return 1;
  struct operands operands;
  while (fread(&operands, sizeof operands, 1, file) == 1) try_instructions(&operands);
  return fclose(file);
}
