// For scripts/bench: the least that a test bench can do. It resets the RTL, and clocks it for as
// many cycles as the argument says. CLOCK and RESET name the ports.
#include <string>

#include "Vrtl.h"

int main(int /*argc*/, char** argv) {
  Vrtl rtl;
  const unsigned long cycles = std::stoul(argv[1]);
  for (unsigned long cycle = 0; cycle < cycles; ++cycle) {
    rtl.RESET = cycle != 0;
    rtl.CLOCK = 0;
    rtl.eval();
    rtl.CLOCK = 1;
    rtl.eval();
  }
  return 0;
}
