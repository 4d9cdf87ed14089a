// Sorts random keys in three ways and searches them, so most branches depend on the data.

#include "program.h"

enum { KEYS = 8000, ROUNDS = 60, SHORT_RUN = 12 };

typedef int (*comparison)(uint32_t, uint32_t);

static uint32_t keys[KEYS];
static uint32_t spare[KEYS];

static void swap(uint32_t* a, uint32_t* b) {
  const uint32_t held = *a;
  *a = *b;
  *b = held;
}

static void insertion_sort(uint32_t* items, int count) {
  for (int i = 1; i < count; ++i) {
    const uint32_t item = items[i];
    int place = i;
    for (; place > 0 && items[place - 1] > item; --place) items[place] = items[place - 1];
    items[place] = item;
  }
}

static void quick_sort(uint32_t* items, int count) {
  while (count > SHORT_RUN) {
    const uint32_t pivot = items[count / 2];
    int low = 0;
    int high = count - 1;
    while (low <= high) {
      while (items[low] < pivot) ++low;
      while (items[high] > pivot) --high;
      if (low <= high) swap(&items[low++], &items[high--]);
    }
    quick_sort(items, high + 1);
    items += low;
    count -= low;
  }
  insertion_sort(items, count);
}

static void sift_down(uint32_t* heap, int parent, int count) {
  for (int child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
    if (child + 1 < count && heap[child + 1] > heap[child]) ++child;
    if (heap[parent] >= heap[child]) return;
    swap(&heap[parent], &heap[child]);
    parent = child;
  }
}

static void heap_sort(uint32_t* items, int count) {
  for (int i = count / 2 - 1; i >= 0; --i) sift_down(items, i, count);
  for (int last = count - 1; last > 0; --last) {
    swap(&items[0], &items[last]);
    sift_down(items, 0, last);
  }
}

static void merge_sort(uint32_t* items, int count, comparison compare) {
  if (count < 2) return;
  const int half = count / 2;
  merge_sort(items, half, compare);
  merge_sort(items + half, count - half, compare);
  int left = 0;
  int right = half;
  int merged = 0;
  while (left < half) {
    const int from_left = right == count || compare(items[left], items[right]) <= 0;
    spare[merged++] = items[from_left ? left++ : right++];
  }
  for (int i = 0; i < merged; ++i) items[i] = spare[i];
}

static int by_low_half(uint32_t a, uint32_t b) { return (int)(a & 0xffff) - (int)(b & 0xffff); }
static int by_high_half(uint32_t a, uint32_t b) { return (int)(a >> 16) - (int)(b >> 16); }

static int lower_bound(const uint32_t* items, int count, uint32_t key) {
  int low = 0;
  while (low < count) {
    const int middle = (low + count) / 2;
    if (items[middle] < key) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

uint32_t run(void) {
  uint32_t random = 1;
  uint32_t checksum = 0;
  for (int round = 0; round < ROUNDS; ++round) {
    for (int i = 0; i < KEYS; ++i) keys[i] = next_random(&random);
    quick_sort(keys, KEYS);
    checksum = mix(checksum, keys[round]);
    merge_sort(keys, KEYS, round % 4 == 0 ? by_high_half : by_low_half);
    checksum = mix(checksum, keys[round]);
    heap_sort(keys, KEYS);
    for (int i = 0; i < KEYS; ++i) {
      checksum = mix(checksum, lower_bound(keys, KEYS, next_random(&random)));
    }
  }
  return checksum;
}
