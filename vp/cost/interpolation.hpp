#pragma once

#include <vector>

namespace pqvp::cost {

using Point = std::vector<double>;

// A weight for each of the `known` points, such that the weighted sum of their figures estimates
// the figure at `wanted`. The estimate is continuous, and exact at those points and for any linear
// figure. Along one axis it is piecewise linear.
std::vector<double> interpolation_weights(std::vector<Point> known, Point wanted);

}  // namespace pqvp::cost
