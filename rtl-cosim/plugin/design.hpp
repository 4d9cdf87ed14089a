#pragma once

#include <verilated.h>

#include <functional>
#include <string>
#include <vector>

#include "rtl-cosim/plugin/abi.hpp"

class VerilatedFstC;

namespace pqvp::plugin {

// The part of a plug-in that depends on its RTL. design.cpp.in supplies it.
struct Design {
  const char* block = nullptr;
  std::function<void()> evaluate;
  std::function<void(VerilatedFstC&)> trace;
  std::vector<Port> ports;
  std::vector<std::string> state;  // Hierarchical names, from the top module down.
};

Design make_design(VerilatedContext& context, const char* name);

}  // namespace pqvp::plugin
