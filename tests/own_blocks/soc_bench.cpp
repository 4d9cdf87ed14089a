// Runs the Verilated SoC by its pins alone. Its serial line is standard input and output, and its
// flash is flash.hex. It prints the cycles on standard error, and exits with the program's status.

#include <verilated.h>

#include <cstdio>
#include <deque>
#include <string>

#include "Vsoc.h"

namespace {

constexpr int kTimedOut = 124;
constexpr int kBadFrame = 125;

// The level of the line in each cycle, with no gap between two bytes.
std::deque<bool> levels_for_input(int cycles_per_bit, int idle_cycles) {
  std::deque<bool> levels(idle_cycles, true);
  for (int byte = std::getchar(); byte != EOF; byte = std::getchar()) {
    const int frame = 0x200 | byte << 1;
    for (int bit = 0; bit < 10; ++bit)
      levels.insert(levels.end(), cycles_per_bit, (frame >> bit & 1) != 0);
  }
  return levels;
}

class Receiver {
 public:
  explicit Receiver(int cycles_per_bit) : cycles_per_bit_(cycles_per_bit) {}

  // Returns false if a bit does not last its time, or a stop bit is missing.
  bool sample(bool level) {
    if (cycle_ == 0 && level) return true;
    const int bit = cycle_ / cycles_per_bit_;
    if (cycle_ % cycles_per_bit_ == 0) frame_ |= int{level} << bit;
    if (level != ((frame_ >> bit & 1) != 0) || (bit == 9 && !level)) return false;
    if (++cycle_ == 10 * cycles_per_bit_) {
      std::putchar(frame_ >> 1 & 0xff);
      cycle_ = frame_ = 0;
    }
    return true;
  }

 private:
  int cycles_per_bit_;
  int cycle_ = 0;
  int frame_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: soc_bench CYCLES_PER_BIT MAX_CYCLES\n", stderr);
    return kBadFrame;
  }
  const int cycles_per_bit = std::stoi(argv[1]);
  const long max_cycles = std::stol(argv[2]);
  std::deque<bool> input = levels_for_input(cycles_per_bit, 100);
  Receiver receiver(cycles_per_bit);

  VerilatedContext context;
  context.threads(1);
  context.randReset(2);  // A register that lacks a reset starts with a random value.
  context.randSeed(1);
  context.assertOn(false);
  Vsoc soc(&context);
  const auto tick = [&] {
    for (const bool level : {false, true}) {
      soc.clk_i = level;
      soc.eval();
    }
  };
  soc.uart_rx_i = 1;
  soc.rst_ni = 0;
  for (int cycle = 0; cycle < 4; ++cycle) tick();
  soc.rst_ni = 1;
  context.assertOn(true);

  long cycles = 0;
  while (soc.done_o == 0) {
    if (++cycles > max_cycles) return kTimedOut;
    soc.uart_rx_i = input.empty() || input.front();
    if (!input.empty()) input.pop_front();
    tick();
    if (!receiver.sample(soc.uart_tx_o != 0)) return kBadFrame;
  }
  std::fprintf(stderr, "%ld\n", cycles);
  soc.final();
  return soc.status_o;
}
