#include "vp/cost/interpolation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pqvp::cost {
namespace {

// Keeps the equations solvable when two points are equal, or two axes always move together.
constexpr double kRidge = 1e-9;

// Centres each axis on the known points and scales it to their range, so that no unit dominates.
void normalise(std::vector<Point>& known, Point& wanted) {
  for (std::size_t axis = 0; axis < wanted.size(); ++axis) {
    Point values;
    for (const Point& point : known) values.push_back(point[axis]);
    const double mean =
        std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    const double range = std::ranges::max(values) - std::ranges::min(values);
    const auto rescale = [&](Point& point) {
      point[axis] = range == 0 ? 0 : (point[axis] - mean) / range;
    };
    std::ranges::for_each(known, rescale);
    rescale(wanted);
  }
}

// The basis functions at `at`: minus the distance to each known point, a constant, and each axis.
Point basis(const std::vector<Point>& known, const Point& at) {
  Point row;
  for (const Point& point : known) {
    double distance = 0;
    for (std::size_t axis = 0; axis < at.size(); ++axis) {
      distance = std::hypot(distance, at[axis] - point[axis]);
    }
    row.push_back(-distance);
  }
  row.push_back(1);
  row.insert(row.end(), at.begin(), at.end());
  return row;
}

// Gauss-Jordan elimination. Each row ends with its right-hand side.
Point solve(std::vector<Point> rows) {
  for (std::size_t column = 0; column < rows.size(); ++column) {
    const auto pivot = rows.begin() + static_cast<std::ptrdiff_t>(column);
    std::iter_swap(pivot, std::ranges::max_element(pivot, rows.end(), {}, [&](const Point& row) {
                     return std::abs(row[column]);
                   }));
    for (Point& row : rows) {
      if (&row == &*pivot) continue;
      const double factor = row[column] / (*pivot)[column];
      for (std::size_t i = column; i < row.size(); ++i) row[i] -= factor * (*pivot)[i];
    }
  }
  Point solution;
  for (std::size_t i = 0; i < rows.size(); ++i) solution.push_back(rows[i].back() / rows[i][i]);
  return solution;
}

}  // namespace

// This is a polyharmonic spline of the first order.
std::vector<double> interpolation_weights(std::vector<Point> known, Point wanted) {
  normalise(known, wanted);
  const Point right = basis(known, wanted);
  const std::size_t count = known.size();
  std::vector<Point> rows(right.size(), Point(right.size()));
  for (std::size_t i = 0; i < count; ++i) {
    rows[i] = basis(known, known[i]);
    for (std::size_t j = count; j < right.size(); ++j) rows[j][i] = rows[i][j];
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i != count) rows[i][i] += i < count ? kRidge : -kRidge;
    rows[i].push_back(right[i]);
  }
  Point weights = solve(std::move(rows));
  weights.resize(count);
  return weights;
}

}  // namespace pqvp::cost
