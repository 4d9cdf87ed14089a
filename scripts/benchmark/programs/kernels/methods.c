// Evaluates random expression trees through a method in each node, as object-oriented code does.

#include "program.h"

enum { DEPTH = 9, TREES = 180, EVALUATIONS = 150, INPUTS = 4 };

struct expression;
typedef uint32_t (*method)(const struct expression*, const uint32_t* inputs);

struct expression {
  method evaluate;
  const struct expression* left;
  const struct expression* right;
  uint32_t value;
};

static struct expression pool[2 << DEPTH];
static int used;

static uint32_t left(const struct expression* self, const uint32_t* inputs) {
  return self->left->evaluate(self->left, inputs);
}

static uint32_t right(const struct expression* self, const uint32_t* inputs) {
  return self->right->evaluate(self->right, inputs);
}

static uint32_t constant(const struct expression* self, const uint32_t* inputs) {
  (void)inputs;
  return self->value;
}

static uint32_t input(const struct expression* self, const uint32_t* inputs) {
  return inputs[self->value % INPUTS];
}

static uint32_t sum(const struct expression* self, const uint32_t* inputs) {
  return left(self, inputs) + right(self, inputs);
}

static uint32_t difference(const struct expression* self, const uint32_t* inputs) {
  return left(self, inputs) - right(self, inputs);
}

static uint32_t product(const struct expression* self, const uint32_t* inputs) {
  return left(self, inputs) * (right(self, inputs) | 1);
}

static uint32_t minimum(const struct expression* self, const uint32_t* inputs) {
  const uint32_t a = left(self, inputs);
  const uint32_t b = right(self, inputs);
  return a < b ? a : b;
}

static uint32_t either(const struct expression* self, const uint32_t* inputs) {
  const uint32_t a = left(self, inputs);
  return a & 16 ? a : right(self, inputs);
}

static uint32_t complement(const struct expression* self, const uint32_t* inputs) {
  return ~left(self, inputs);
}

static const struct expression* grow(int depth, uint32_t* random) {
  static const method inner[] = {sum,     sum,     difference, product,
                                 product, minimum, either,     complement};
  struct expression* self = &pool[used++];
  const uint32_t choice = next_random(random);
  self->value = choice >> 8;
  if (depth == 0) {
    self->evaluate = choice & 1 ? constant : input;
    return self;
  }
  self->evaluate = inner[choice & 7];
  self->left = grow(depth - 1, random);
  self->right = grow(depth - 1, random);
  return self;
}

uint32_t run(void) {
  uint32_t random = 5;
  uint32_t checksum = 0;
  uint32_t inputs[INPUTS] = {0};
  for (int tree = 0; tree < TREES; ++tree) {
    used = 0;
    const struct expression* root = grow(DEPTH, &random);
    for (int i = 0; i < EVALUATIONS; ++i) {
      inputs[i % INPUTS] = next_random(&random);
      checksum = mix(checksum, root->evaluate(root, inputs));
    }
  }
  return checksum;
}
