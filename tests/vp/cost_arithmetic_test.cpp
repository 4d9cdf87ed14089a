#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <random>

#include "models/common/errors.hpp"
#include "tests/support/catch.hpp"
#include "vp/cost/interpolation.hpp"
#include "vp/cost/sram.hpp"

namespace pqvp::test {
namespace {

using cost::Expression;
using cost::Point;

const cost::Values kCostSettings = {{"size", 64}, {"ways", 3}};

double value_of(std::string_view text) { return Expression(text, "f:1").value(kCostSettings); }

// Text with every parenthesis written out, and its value as C++ works it out.
std::pair<std::string, double> random_expression(std::mt19937& random, int depth) {
  const auto kind = depth == 0 ? random() % 2 : random() % 7;
  if (kind == 0) return {"ways", 3};
  if (kind == 1) {
    const auto number = static_cast<double>(random() % 40) / 4;
    return {fmt::format("{}", number), number};
  }
  const auto [left, a] = random_expression(random, depth - 1);
  const auto [right, b] = random_expression(random, depth - 1);
  if (kind == 2) return {fmt::format("({} + {})", left, right), a + b};
  if (kind == 3) return {fmt::format("({}-{})", left, right), a - b};
  if (kind == 4) return {fmt::format("( {} * -{} )", left, right), a * -b};
  if (kind == 5) return {fmt::format("min({},{})", left, right), std::min(a, b)};
  return {fmt::format("ceil(max({}, {}) / 4)", left, right), std::ceil(std::max(a, b) / 4)};
}

double interpolate(const std::vector<Point>& known, const Point& figures, const Point& wanted) {
  const Point weights = cost::interpolation_weights(known, wanted);
  return std::inner_product(weights.begin(), weights.end(), figures.begin(), 0.0);
}

}  // namespace

TEST_CASE("a technology's expressions follow the usual order of arithmetic") {
  CHECK(value_of("2 + 3 * 4") == 14);
  CHECK(value_of("10 - 4 - 3") == 3);
  CHECK(value_of("size / 4 / 2") == 8);
  CHECK(value_of("-ways * -2 - -1") == 7);
  CHECK(value_of("1.5e2 + log2(size)") == 156);
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    const auto [text, value] = random_expression(random, 4);
    INFO(text);
    REQUIRE(value_of(text) == value);
  }
}

TEST_CASE("an expression of counters gives a weight for each") {
  const cost::Linear sum =
      Expression("(misses + 2 * hits) * size / 4 - misses", "f:1").count(kCostSettings);
  CHECK(sum.weights == cost::Values{{"hits", 32}, {"misses", 15}});
  for (const char* const text : {"hits * misses", "size / hits", "ceil(hits)", "max(hits, 1)"}) {
    CHECK_THROWS_WITH(Expression(text, "f:1").count(kCostSettings), contains("scaled and added"));
  }
  CHECK_THROWS_WITH(Expression("hits + 1", "f:1").count(kCostSettings),
                    contains("needs a counter"));
}

TEST_CASE("a bad expression is refused with its place and its cause") {
  CHECK_THROWS_WITH(value_of("2 +"), "f:1: in '2 +': expected a number, a name or ( at its end");
  CHECK_THROWS_WITH(value_of("size ways"), contains("expected +, -, * or / at 'ways'"));
  CHECK_THROWS_WITH(value_of("min(1)"), contains("expected , at ')'"));
  CHECK_THROWS_WITH(value_of("sqrt(4)"), contains("sqrt is no function"));
  CHECK_THROWS_WITH(value_of("sise"), contains("did you mean 'size'?"));
  CHECK_THROWS_WITH(value_of("1 / (ways - 3)"), contains("no finite value"));
  CHECK_THROWS_WITH(value_of("1e999"), contains("a smaller number"));
  CHECK_THROWS_WITH(value_of(std::string(100'000, '(')), contains("at most 1000 characters"));
}

TEST_CASE("any text is either an expression with a finite value or refused") {
  const std::string_view pieces[] = {"size", "1", "0",    "2.5",   "e",    "+", "-", "*",
                                     "/",    "(", "min(", "log2(", "\xff", ",", ")", " "};
  std::mt19937 random(2);
  int accepted = 0;
  for (int i = 0; i < 5000; ++i) {
    std::string text;
    for (auto length = random() % 7; length != 0; --length) text += pieces[random() % 16];
    try {
      const double value = value_of(text);
      REQUIRE(std::isfinite(value));
      ++accepted;
    } catch (const InputError& error) {
      REQUIRE_THAT(error.what(), contains("f:1: "));
    }
  }
  CHECK(accepted > 100);
}

TEST_CASE("interpolation along one setting joins the designs with straight lines") {
  const std::vector<Point> known = {{1}, {8}, {2}};
  const Point areas = {10, 100, 40};
  CHECK(interpolate(known, areas, {1.5}) == Approx(25));
  CHECK(interpolate(known, areas, {2}) == Approx(40));
  CHECK(interpolate(known, areas, {5}) == Approx(70));
  CHECK(interpolate(known, areas, {15}) == Approx(190));  // On the line through both ends.
  CHECK(interpolate({{4}}, {7}, {9}) == Approx(7));
}

TEST_CASE("interpolation is exact for a cost that is linear in several settings") {
  std::mt19937 random(3);
  const auto point = [&] {
    return Point{static_cast<double>(random() % 1000), static_cast<double>(random() % 50) * 1e4,
                 static_cast<double>(random() % 100) / 100};
  };
  const auto area = [](const Point& at) { return 500 + 3 * at[0] + at[1] / 100 + 900 * at[2]; };
  for (std::size_t count = 5; count < 40; ++count) {
    std::vector<Point> known(count);
    std::ranges::generate(known, point);
    Point areas(count);
    std::ranges::transform(known, areas.begin(), area);
    const Point wanted = point();
    REQUIRE(interpolate(known, areas, wanted) == Approx(area(wanted)));
  }
}

TEST_CASE("settings that only ever changed together share their cost") {
  CHECK(interpolate({{0, 0}, {1, 1}}, {100, 140}, {1, 0}) == Approx(120));
  CHECK(interpolate({{0}, {1}, {1}}, {100, 130, 150}, {1}) == Approx(140));
}

TEST_CASE("an SRAM of any shape follows the power laws of its table") {
  const auto macro = [](double width, double bytes) {
    const double root = std::sqrt(bytes);
    return cost::Sram{width, bytes, 3 * bytes, root * width, 2 * root * width, bytes / 8, root};
  };
  const std::vector table = {macro(32, 1024), macro(128, 4096), macro(32, 65536),
                             macro(128, 16384)};
  for (const double width : {8, 32, 45, 512}) {
    for (const double bytes : {16, 1024, 3000, 1 << 30}) {
      const cost::Sram estimate = cost::estimate_sram(table, width, bytes);
      const cost::Sram expected = macro(width, bytes);
      CHECK(estimate.area_um2 == Approx(expected.area_um2));
      CHECK(estimate.read_pj == Approx(expected.read_pj));
      CHECK(estimate.write_pj == Approx(expected.write_pj));
      CHECK(estimate.leakage_uw == Approx(expected.leakage_uw));
      CHECK(estimate.period_ns == Approx(expected.period_ns));
    }
  }
  CHECK(cost::estimate_sram({macro(32, 1024)}, 32, 2048).area_um2 == Approx(3 * 2048));
}

}  // namespace pqvp::test
