// A state machine with 1,024 different handlers, all of them hot: some 380 KiB of code.

#include "program.h"

enum { HANDLERS = 1024, FIELDS = 64, EVENTS = 1000000 };

static uint32_t fields[FIELDS];

// The number of a handler chooses its fields, constants and shifts, so that no two are alike.
#define FIELD(n, k) fields[((n) * (2 * (k) + 1) / 3 + (k)) % FIELDS]
#define RULE(n, k)                                            \
  if ((event >> ((n) + 5 * (k)) % 29 & 7) > (n) % 3) {        \
    value += FIELD(n, k) ^ (value >> (1 + ((n) + (k)) % 13)); \
  } else {                                                    \
    FIELD(n, (k) + 7) += value * (2 * (n) + 3) + (k);         \
  }

#define DEFINE_HANDLER(n)                                                         \
  static uint32_t handle_##n(uint32_t event, uint32_t value) {                    \
    RULE(n, 0) RULE(n, 1) RULE(n, 2) for (uint32_t i = event >> 30; i > 0; --i) { \
      value = (value << 3) - fields[(value + (n)) % FIELDS];                      \
    }                                                                             \
    RULE(n, 3) RULE(n, 4) return value + (n);                                     \
  }
#define NAME_HANDLER(n) handle_##n,

// These paste digits together into the numbers 0x000 to 0x3ff.
#define FOR_4(EACH, p, a, b, c, d) EACH(p##a) EACH(p##b) EACH(p##c) EACH(p##d)
#define FOR_16(EACH, p)      \
  FOR_4(EACH, p, 0, 1, 2, 3) \
  FOR_4(EACH, p, 4, 5, 6, 7) FOR_4(EACH, p, 8, 9, a, b) FOR_4(EACH, p, c, d, e, f)
#define FOR_64(EACH, p, a, b, c, d) \
  FOR_16(EACH, p##a) FOR_16(EACH, p##b) FOR_16(EACH, p##c) FOR_16(EACH, p##d)
#define FOR_256(EACH, p)      \
  FOR_64(EACH, p, 0, 1, 2, 3) \
  FOR_64(EACH, p, 4, 5, 6, 7) FOR_64(EACH, p, 8, 9, a, b) FOR_64(EACH, p, c, d, e, f)
#define FOR_ALL(EACH) FOR_256(EACH, 0x0) FOR_256(EACH, 0x1) FOR_256(EACH, 0x2) FOR_256(EACH, 0x3)

FOR_ALL(DEFINE_HANDLER)

static uint32_t (*const handlers[HANDLERS])(uint32_t, uint32_t) = {FOR_ALL(NAME_HANDLER)};

uint32_t run(void) {
  uint32_t random = 6;
  uint32_t value = 0;
  uint32_t state = 0;
  for (int i = 0; i < EVENTS; ++i) {
    const uint32_t event = next_random(&random);
    value = handlers[state](event, value);
    state = (state + 1 + (event & 3)) % HANDLERS;
  }
  return value;
}
