// An interpreter for a stack machine, which makes an indirect jump for every few instructions.

#include "program.h"

enum { LIMIT = 15000, STACK_WORDS = 16 };

enum operation {
  PUSH,
  LOAD,
  STORE,
  DUPLICATE,
  ADD,
  MULTIPLY,
  AND,
  XOR,
  SHIFT_RIGHT,
  LESS,
  JUMP,
  JUMP_IF,
  HALT,
};

struct instruction {
  uint8_t operation;
  uint16_t operand;
};

enum variable { START, VALUE, STEPS, HASH, VARIABLES };
enum label { NEXT_START = 0, TEST = 6, STEP = 21, ODD = 33 };

// Follows the Collatz sequence of each number up to LIMIT, and hashes the lengths. It is not
// static, so that the compiler cannot specialise the interpreter for it.
struct instruction collatz[] = {
    [NEXT_START] = {LOAD, START},
    {PUSH, 1},
    {ADD, 0},
    {DUPLICATE, 0},
    {STORE, START},
    {STORE, VALUE},

    [TEST] = {PUSH, 1},
    {LOAD, VALUE},
    {LESS, 0},
    {JUMP_IF, STEP},
    {LOAD, HASH},
    {PUSH, 31},
    {MULTIPLY, 0},
    {LOAD, STEPS},
    {XOR, 0},
    {STORE, HASH},
    {LOAD, START},
    {PUSH, LIMIT},
    {LESS, 0},
    {JUMP_IF, NEXT_START},
    {HALT, 0},

    [STEP] = {LOAD, STEPS},
    {PUSH, 1},
    {ADD, 0},
    {STORE, STEPS},
    {LOAD, VALUE},
    {PUSH, 1},
    {AND, 0},
    {JUMP_IF, ODD},
    {LOAD, VALUE},
    {SHIFT_RIGHT, 1},
    {STORE, VALUE},
    {JUMP, TEST},

    [ODD] = {LOAD, VALUE},
    {PUSH, 3},
    {MULTIPLY, 0},
    {PUSH, 1},
    {ADD, 0},
    {STORE, VALUE},
    {JUMP, TEST},
};

uint32_t run(void) {
  uint32_t variables[VARIABLES] = {0};
  uint32_t stack[STACK_WORDS] = {0};
  uint32_t* top = stack;
  for (const struct instruction* next = collatz;;) {
    const struct instruction now = *next++;
    switch (now.operation) {
      case PUSH: *++top = now.operand; break;
      case LOAD: *++top = variables[now.operand]; break;
      case STORE: variables[now.operand] = *top--; break;
      case DUPLICATE: ++top, top[0] = top[-1]; break;
      case ADD: --top, top[0] += top[1]; break;
      case MULTIPLY: --top, top[0] *= top[1]; break;
      case AND: --top, top[0] &= top[1]; break;
      case XOR: --top, top[0] ^= top[1]; break;
      case SHIFT_RIGHT: top[0] >>= now.operand; break;
      case LESS: --top, top[0] = top[0] < top[1]; break;
      case JUMP: next = collatz + now.operand; break;
      case JUMP_IF: next = *top-- ? collatz + now.operand : next; break;
      default: return variables[HASH];
    }
  }
}
