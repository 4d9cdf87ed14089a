// Compresses made-up text by finding repeats, and expands it again: bytes and short loops.

#include "program.h"

enum {
  TEXT_BYTES = 30000,
  ROUNDS = 100,
  BUCKETS = 1024,
  MOST_TRIES = 12,
  SHORTEST_MATCH = 4,
  LONGEST_MATCH = 127,
  MATCH_MARK = 0x80,
};

static const char* const words[] = {"the ",  "key ",     "of ",     "a ",      "cipher ", "text ",
                                    "is ",   "public, ", "secret ", "and ",    "never ",  "sent.\n",
                                    "with ", "error ",   "code ",   "lattice "};

static uint8_t text[TEXT_BYTES];
static uint8_t packed[TEXT_BYTES];
static uint16_t latest[BUCKETS];
static uint16_t earlier[TEXT_BYTES];

static void write_text(uint32_t* random) {
  for (int size = 0; size < TEXT_BYTES;) {
    const uint32_t choice = next_random(random);
    if (choice >> 29 == 0) text[size++] = (uint8_t)('0' + (choice >> 8 & 7));
    for (const char* c = words[choice & 15]; *c && size < TEXT_BYTES; ++c) text[size++] = *c;
  }
}

// Links a place to the last one that began alike. Place 0 ends each chain.
static void remember(int place) {
  if (place + 2 >= TEXT_BYTES) {
    earlier[place] = 0;
    return;
  }
  const int bucket = (text[place] * 961 + text[place + 1] * 31 + text[place + 2]) % BUCKETS;
  earlier[place] = latest[bucket];
  latest[bucket] = (uint16_t)place;
}

static int match_length(int from, int place) {
  int length = 0;
  while (length < LONGEST_MATCH && place + length < TEXT_BYTES &&
         text[from + length] == text[place + length]) {
    ++length;
  }
  return length;
}

static int compress(void) {
  for (int i = 0; i < BUCKETS; ++i) latest[i] = 0;
  int size = 0;
  for (int place = 0; place < TEXT_BYTES;) {
    remember(place);
    int best = 0;
    int best_length = 0;
    int from = earlier[place];
    for (int tries = 0; from != 0 && tries < MOST_TRIES; ++tries, from = earlier[from]) {
      const int length = match_length(from, place);
      if (length > best_length) best = from, best_length = length;
    }
    if (best_length < SHORTEST_MATCH) {
      packed[size++] = text[place++];
      continue;
    }
    packed[size++] = (uint8_t)(MATCH_MARK | best_length);
    packed[size++] = (uint8_t)best;
    packed[size++] = (uint8_t)(best >> 8);
    for (++place; --best_length > 0; ++place) remember(place);
  }
  return size;
}

static void expand(int size) {
  uint8_t* out = text;
  for (const uint8_t* in = packed; in < packed + size;) {
    const uint8_t first = *in++;
    if (first < MATCH_MARK) {
      *out++ = first;
      continue;
    }
    const uint8_t* from = text + (in[0] | in[1] << 8);
    in += 2;
    for (int length = first - MATCH_MARK; length > 0; --length) *out++ = *from++;
  }
}

uint32_t run(void) {
  uint32_t random = 4;
  uint32_t checksum = 0;
  for (int round = 0; round < ROUNDS; ++round) {
    write_text(&random);
    const int size = compress();
    expand(size);
    checksum = mix(checksum, size);
    for (int i = 0; i < TEXT_BYTES; i += 7) checksum = mix(checksum, text[i]);
  }
  return checksum;
}
