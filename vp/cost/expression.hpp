#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pqvp::cost {

// Numbers by name.
using Values = std::map<std::string, double, std::less<>>;

// A constant, plus a weight for each counter.
struct Linear {
  double constant = 0;
  Values weights;

  void add(const Linear& other, double factor = 1);
};

// Arithmetic in a technology file, on settings and counters. Its errors are InputErrors that start
// with its place in the file.
class Expression {
 public:
  Expression(std::string_view text, std::string place);

  // Every name must be a setting.
  double value(const Values& settings) const;
  // A name that is no setting is a counter. It must be zero while they all are.
  Linear count(const Values& settings) const;
  bool uses(std::string_view name) const;
  const std::string& text() const { return text_; }
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  class Parser;
  // In postfix order.
  struct Step {
    enum class Kind { Number, Name, Operation };

    Kind kind;
    std::string word;
    double number = 0;
  };

  Linear evaluate(const Values& settings) const;
  void apply(std::string_view operation, std::vector<Linear>& stack) const;

  std::string text_;
  std::string place_;
  std::vector<Step> steps_;
};

}  // namespace pqvp::cost
