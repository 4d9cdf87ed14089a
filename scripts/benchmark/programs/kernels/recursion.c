// Recursive searches, which spend their time on calls, returns and stack frames.

#include <stdbool.h>

#include "program.h"

enum { QUEENS = 9, DISCS = 19, ITEMS = 9, ROUNDS = 6 };

static int column_of[QUEENS];

static bool is_safe(int row, int column) {
  for (int other = 0; other < row; ++other) {
    const int distance = column_of[other] - column;
    if (distance == 0 || distance == row - other || distance == other - row) return false;
  }
  return true;
}

static uint32_t place_queens(int row) {
  if (row == QUEENS) return 1;
  uint32_t solutions = 0;
  for (int column = 0; column < QUEENS; ++column) {
    if (!is_safe(row, column)) continue;
    column_of[row] = column;
    solutions += place_queens(row + 1);
  }
  return solutions;
}

static uint32_t move_tower(int discs, int from, int to, int via, uint32_t checksum) {
  if (discs == 0) return checksum;
  checksum = move_tower(discs - 1, from, via, to, checksum);
  return move_tower(discs - 1, via, to, from, mix(checksum, 3 * from + to));
}

static int takeuchi(int x, int y, int z) {
  if (y >= x) return z;
  return takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
}

static uint32_t permute(uint8_t* items, int count, uint32_t checksum) {
  if (count == 1) return mix(checksum, items[0] + 16 * items[ITEMS / 2]);
  for (int i = 0; i < count; ++i) {
    checksum = permute(items, count - 1, checksum);
    const int other = count % 2 == 0 ? i : 0;
    const uint8_t held = items[other];
    items[other] = items[count - 1];
    items[count - 1] = held;
  }
  return checksum;
}

static uint32_t count_partitions(int sum, int largest) {
  if (sum == 0) return 1;
  if (sum < 0 || largest == 0) return 0;
  return count_partitions(sum - largest, largest) + count_partitions(sum, largest - 1);
}

uint32_t run(void) {
  uint8_t items[ITEMS] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  uint32_t checksum = 0;
  for (int round = 0; round < ROUNDS; ++round) {
    checksum = mix(checksum, place_queens(0));
    checksum = move_tower(DISCS, 0, 1, 2, checksum);
    checksum = mix(checksum, takeuchi(24 + round, 16 + round, 8 + round));
    checksum = permute(items, ITEMS, checksum);
    checksum = mix(checksum, count_partitions(45 + round, 30));
  }
  return checksum;
}
