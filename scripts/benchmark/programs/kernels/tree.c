// Inserts, finds and removes random keys in a balanced tree: pointers, calls and branches.

#include "program.h"

enum { KEYS = 4096, OPERATIONS = 1500000 };

struct node {
  struct node* child[2];
  uint32_t key;
  int height;
};

// Each key has its own node, so nothing is allocated.
static struct node nodes[KEYS];

static int height(const struct node* node) { return node ? node->height : 0; }

static void measure(struct node* node) {
  const int left = height(node->child[0]);
  const int right = height(node->child[1]);
  node->height = 1 + (left > right ? left : right);
}

static struct node* raise_child(struct node* node, int side) {
  struct node* child = node->child[side];
  node->child[side] = child->child[!side];
  child->child[!side] = node;
  measure(node);
  measure(child);
  return child;
}

static struct node* balance(struct node* node) {
  measure(node);
  const int lean = height(node->child[1]) - height(node->child[0]);
  if (lean >= -1 && lean <= 1) return node;
  const int side = lean > 0;
  struct node* child = node->child[side];
  if (height(child->child[!side]) > height(child->child[side])) {
    node->child[side] = raise_child(child, !side);
  }
  return raise_child(node, side);
}

static struct node* insert(struct node* node, uint32_t key) {
  if (!node) {
    nodes[key] = (struct node){.key = key, .height = 1};
    return &nodes[key];
  }
  if (key == node->key) return node;
  const int side = key > node->key;
  node->child[side] = insert(node->child[side], key);
  return balance(node);
}

static struct node* erase(struct node* node, uint32_t key) {
  if (!node) return NULL;
  if (key != node->key) {
    const int side = key > node->key;
    node->child[side] = erase(node->child[side], key);
    return balance(node);
  }
  if (!node->child[1]) return node->child[0];
  struct node* successor = node->child[1];
  while (successor->child[0]) successor = successor->child[0];
  successor->child[1] = erase(node->child[1], successor->key);
  successor->child[0] = node->child[0];
  return balance(successor);
}

static uint32_t depth_of(const struct node* node, uint32_t key) {
  uint32_t depth = 0;
  for (; node && node->key != key; node = node->child[key > node->key]) ++depth;
  return depth;
}

uint32_t run(void) {
  uint32_t random = 3;
  uint32_t checksum = 0;
  struct node* root = NULL;
  for (int i = 0; i < OPERATIONS; ++i) {
    const uint32_t choice = next_random(&random);
    const uint32_t key = (choice >> 8) % KEYS;
    switch (choice & 3) {
      case 0: root = insert(root, key); break;
      case 1: root = erase(root, key); break;
      default: checksum = mix(checksum, depth_of(root, key));
    }
  }
  return checksum;
}
