#include "vp/cost/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"

namespace pqvp::cost {
namespace {

// This also bounds the parser's recursion.
constexpr std::size_t kLongestExpression = 1000;

bool takes_one(std::string_view function) { return function == "log2" || function == "ceil"; }
bool takes_two(std::string_view function) { return function == "min" || function == "max"; }

Linear times(const Linear& linear, double factor) {
  Linear product;
  product.add(linear, factor);
  return product;
}

}  // namespace

void Linear::add(const Linear& other, double factor) {
  constant += factor * other.constant;
  for (const auto& [name, weight] : other.weights) weights[name] += factor * weight;
}

class Expression::Parser {
 public:
  explicit Parser(Expression& expression) : expression_(expression), rest_(expression.text_) {}

  void parse() {
    sum();
    if (!trim(rest_).empty()) expected("+, -, * or /");
  }

 private:
  void sum() {
    product();
    while (const char sign = take("+-")) {
      product();
      emit({sign});
    }
  }

  void product() {
    factor();
    while (const char sign = take("*/")) {
      factor();
      emit({sign});
    }
  }

  void factor() {
    if (take("-") != 0) {
      expression_.steps_.push_back({Step::Kind::Number});
      factor();
      emit("-");
    } else if (take("(") != 0) {
      sum_before(")");
    } else if (!rest_.empty() && std::isdigit(static_cast<u8>(rest_.front())) != 0) {
      number();
    } else {
      name_or_call();
    }
  }

  void number() {
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    if (error != std::errc()) expected("a smaller number");
    rest_ = {end, rest_.end()};
    expression_.steps_.push_back({.kind = Step::Kind::Number, .number = value});
  }

  void name_or_call() {
    const auto is_in_name = [](u8 letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    const std::string name(rest_.begin(), std::ranges::find_if_not(rest_, is_in_name));
    if (name.empty()) expected("a number, a name or (");
    rest_.remove_prefix(name.size());
    if (take("(") == 0) return expression_.steps_.push_back({Step::Kind::Name, name});
    if (!takes_one(name) && !takes_two(name)) {
      expression_.refuse(fmt::format("{} is no function; use log2, ceil, min or max", name));
    }
    if (takes_two(name)) sum_before(",");
    sum_before(")");
    emit(name);
  }

  void sum_before(std::string_view sign) {
    sum();
    if (take(sign) == 0) expected(sign);
  }

  // Skips spaces, and returns the next character if it is one of these, or else 0.
  char take(std::string_view signs) {
    rest_ = trim(rest_);
    if (rest_.empty() || signs.find(rest_.front()) == std::string_view::npos) return 0;
    const char sign = rest_.front();
    rest_.remove_prefix(1);
    return sign;
  }

  void emit(std::string operation) {
    expression_.steps_.push_back({Step::Kind::Operation, std::move(operation)});
  }

  [[noreturn]] void expected(std::string_view what) const {
    expression_.refuse(fmt::format("expected {} at {}", what,
                                   rest_.empty() ? "its end" : "'" + printable(rest_) + "'"));
  }

  Expression& expression_;
  std::string_view rest_;
};

Expression::Expression(std::string_view text, std::string place)
    : text_(text), place_(std::move(place)) {
  if (text.size() > kLongestExpression) {
    throw InputError(
        fmt::format("{}: an expression has at most {} characters", place_, kLongestExpression));
  }
  Parser(*this).parse();
}

double Expression::value(const Values& settings) const {
  for (const Step& step : steps_) {
    if (step.kind != Step::Kind::Name || settings.contains(step.word)) continue;
    const auto keys = std::views::keys(settings);
    refuse(fmt::format("{} is no setting of this block; {}", step.word,
                       suggest(step.word, {keys.begin(), keys.end()}, "see `pqvp describe`")));
  }
  return evaluate(settings).constant;
}

Linear Expression::count(const Values& settings) const {
  Linear linear = evaluate(settings);
  if (linear.constant != 0) refuse("every term needs a counter, such as cycles");
  return linear;
}

bool Expression::uses(std::string_view name) const {
  return std::ranges::any_of(
      steps_, [&](const Step& step) { return step.kind == Step::Kind::Name && step.word == name; });
}

void Expression::refuse(std::string_view why) const {
  throw InputError(fmt::format("{}: in '{}': {}", place_, printable(text_), why));
}

Linear Expression::evaluate(const Values& settings) const {
  std::vector<Linear> stack;
  for (const Step& step : steps_) {
    if (step.kind == Step::Kind::Operation) {
      apply(step.word, stack);
    } else if (step.kind == Step::Kind::Number) {
      stack.push_back({step.number});
    } else if (const auto setting = settings.find(step.word); setting != settings.end()) {
      stack.push_back({setting->second});
    } else {
      stack.push_back({0, {{step.word, 1}}});
    }
    const auto is_finite = [](double number) { return std::isfinite(number); };
    if (!is_finite(stack.back().constant) ||
        !std::ranges::all_of(std::views::values(stack.back().weights), is_finite)) {
      refuse("it has no finite value with these settings");
    }
  }
  return stack.back();
}

void Expression::apply(std::string_view operation, std::vector<Linear>& stack) const {
  const auto plain = [&](const Linear& operand) {
    if (!operand.weights.empty()) {
      refuse(fmt::format("{} is no setting, and a counter can only be scaled and added",
                         operand.weights.begin()->first));
    }
    return operand.constant;
  };
  if (takes_one(operation)) {
    const double operand = plain(stack.back());
    stack.back() = {operation == "ceil" ? std::ceil(operand) : std::log2(operand)};
    return;
  }
  const Linear right = std::move(stack.back());
  stack.pop_back();
  Linear& left = stack.back();
  if (operation == "+" || operation == "-") {
    left.add(right, operation == "+" ? 1 : -1);
  } else if (operation == "*") {
    left = left.weights.empty() ? times(right, left.constant) : times(left, plain(right));
  } else if (operation == "/") {
    left.constant /= plain(right);
    for (double& weight : std::views::values(left.weights)) weight /= right.constant;
  } else {
    left = {operation == "min" ? std::min(plain(left), plain(right))
                               : std::max(plain(left), plain(right))};
  }
}

}  // namespace pqvp::cost
