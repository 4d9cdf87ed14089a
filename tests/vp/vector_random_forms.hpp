#pragma once

#include <string>
#include <vector>

namespace pqvp::test {

// A mnemonic of Zve32x, as the specification lists it. Its operands are a letter each:
//   v, w, h, q  a group with elements of SEW, or of twice, half or a quarter of it
//   e           a group with elements of `width`, and as many more as make `fields`
//   o           a group of offsets of `width`
//   n           `fields` whole registers
//   m, 0        one register; v0
//   x, r        a scalar; a scalar result
//   i, u        a signed or unsigned immediate
//   a, s        an address; a stride
struct VectorForm {
  std::string mnemonic;
  std::string operands;
  bool maskable = true;
  int width = 0;  // In bits.
  int fields = 1;

  bool has(char operand) const { return operands.find(operand) != std::string::npos; }
  bool stores() const { return has('a') && mnemonic.starts_with("vs"); }
};

// Every form except vsetvl, vsetvli and vsetivli.
std::vector<VectorForm> vector_forms();

}  // namespace pqvp::test
