#pragma once

#include <verilated.h>

#include <cstring>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "rtl-cosim/plugin/abi.hpp"

class VerilatedFstC;

namespace pqvp::plugin {

// The part of a plug-in that depends on its RTL. design.cpp.in supplies it.
struct Design {
  const char* block = nullptr;
  std::function<void()> evaluate;
  // Call this before `evaluate` if the state was written, except before the first time.
  std::function<void()> follow_state;
  std::function<void(VerilatedFstC&)> trace;
  std::vector<Port> ports;
  std::vector<std::string> state;  // Hierarchical names, from the top module down.
};

// The values that some inputs had in the last evaluation.
template <typename... Inputs>
class InputCopy {
 public:
  explicit InputCopy(const std::tuple<Inputs&...>& inputs) : values_(inputs) {}

  // Returns whether any has changed.
  bool update(const std::tuple<Inputs&...>& inputs) {
    if (!differ(inputs, std::index_sequence_for<Inputs...>())) return false;
    values_ = inputs;
    return true;
  }

 private:
  template <std::size_t... I>
  bool differ(const std::tuple<Inputs&...>& inputs, std::index_sequence<I...> /*all*/) const {
    return (difference(std::get<I>(inputs), std::get<I>(values_)) | ... | 0) != 0;
  }
  static QData difference(QData a, QData b) { return a ^ b; }
  template <std::size_t Words>
  static QData difference(const VlWide<Words>& a, const VlWide<Words>& b) {
    return std::memcmp(&a, &b, sizeof a) != 0;
  }

  std::tuple<Inputs...> values_;
};

// These take the place of Verilator's, with which filling large memories is most of a short run.
IData reset_word(int bits);
WDataOutP reset_wide(int bits, WDataOutP words);

Design make_design(VerilatedContext& context, const char* name);

}  // namespace pqvp::plugin
