#include "vp/cost/sram.hpp"

#include <algorithm>
#include <cmath>

namespace pqvp::cost {
namespace {

using Curve = std::map<double, double>;

// With one point, the curve is x to the power `lone_exponent`.
double follow(const Curve& curve, double x, double lone_exponent) {
  if (const auto point = curve.find(x); point != curve.end()) return point->second;
  const auto above = curve.lower_bound(x);
  const bool is_past_end = above == curve.end();
  const auto near = is_past_end ? std::prev(above) : above;
  double exponent = lone_exponent;
  if (curve.size() > 1) {
    const auto far = near == curve.begin() ? std::next(near) : std::prev(near);
    exponent = std::log(near->second / far->second) / std::log(near->first / far->first);
  }
  // A table's last step may be an odd one, which must not grow without bound.
  if (is_past_end || near == curve.begin()) exponent = std::clamp(exponent, 0.0, 1.0);
  return near->second * std::pow(x / near->first, exponent);
}

}  // namespace

Sram estimate_sram(const std::vector<Sram>& table, double width, double bytes) {
  enum class Grows { WithSize, WithWidth, Slowly };
  const auto figure = [&](double Sram::* member, Grows grows) {
    std::map<double, Curve> by_width;
    for (const Sram& sram : table) by_width[sram.width][sram.bytes] = sram.*member;
    Curve at_this_size;
    for (const auto& [each_width, by_size] : by_width) {
      at_this_size[each_width] = follow(by_size, bytes, grows == Grows::WithSize ? 1 : 0);
    }
    return follow(at_this_size, width, grows == Grows::WithWidth ? 1 : 0);
  };
  return {.width = width,
          .bytes = bytes,
          .area_um2 = figure(&Sram::area_um2, Grows::WithSize),
          .read_pj = figure(&Sram::read_pj, Grows::WithWidth),
          .write_pj = figure(&Sram::write_pj, Grows::WithWidth),
          .leakage_uw = figure(&Sram::leakage_uw, Grows::WithSize),
          .period_ns = figure(&Sram::period_ns, Grows::Slowly)};
}

}  // namespace pqvp::cost
