#include "vp/cost/logic.hpp"

#include <algorithm>
#include <cmath>

#include "vp/cost/interpolation.hpp"

namespace pqvp::cost {
namespace {

Point point_of(const BlockFigures& block, Values own, const Values& others) {
  own.insert(others.begin(), others.end());
  Point point;
  for (const Expression& axis : block.scales_with) point.push_back(axis.value(own));
  return point;
}

// Switching energy grows with the number of gates, so a design that was not simulated borrows the
// energies of the one that is nearest in area.
std::optional<std::vector<EnergyTerm>> energy_of(const Design& design, const BlockFigures& block) {
  if (design.energy) return design.energy;
  const Design& lender = *std::ranges::min_element(block.designs, {}, [&](const Design& other) {
    return other.energy ? std::abs(std::log(other.area_um2 / design.area_um2)) : HUGE_VAL;
  });
  if (!lender.energy) return std::nullopt;
  std::vector<EnergyTerm> terms = *lender.energy;
  for (EnergyTerm& term : terms) term.pj *= design.area_um2 / lender.area_um2;
  return terms;
}

std::optional<std::vector<EnergyTerm>> mix_energies(const BlockFigures& block,
                                                    const std::vector<double>& weights) {
  std::vector<EnergyTerm> mix;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const auto terms = energy_of(block.designs[i], block);
    if (!terms) return std::nullopt;
    for (const EnergyTerm& term : *terms) {
      auto same = std::ranges::find(mix, term.events.text(),
                                    [](const EnergyTerm& each) { return each.events.text(); });
      if (same == mix.end()) same = mix.insert(same, {term.events});
      same->pj += weights[i] * term.pj;
    }
  }
  for (EnergyTerm& term : mix) term.pj = std::max(term.pj, 0.0);
  return mix;
}

// How far `wanted` has shrunk from `known`, along the axis on which it has shrunk most.
double shrinkage(const Point& known, const Point& wanted) {
  double least = 1;
  for (std::size_t axis = 0; axis < known.size(); ++axis) {
    if (known[axis] > 0 && wanted[axis] > 0) least = std::min(least, wanted[axis] / known[axis]);
  }
  return least;
}

}  // namespace

std::optional<std::string> unvaried_setting(const BlockFigures& block, const Values& settings) {
  const Design& first = block.designs.front();
  for (const auto& setting : first.settings) {
    const std::string& name = setting.first;
    const auto differs = [&](const Design& design) {
      return design.settings.at(name) != setting.second;
    };
    if (settings.at(name) == setting.second || std::ranges::any_of(block.designs, differs))
      continue;
    const Point start = point_of(block, first.settings, settings);
    bool is_on_an_axis = false;
    for (const Design& design : block.designs) {
      const Point point = point_of(block, design.settings, settings);
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        is_on_an_axis |= block.scales_with[axis].uses(name) && point[axis] != start[axis];
      }
    }
    if (!is_on_an_axis) return name;
  }
  return std::nullopt;
}

Logic estimate_logic(const BlockFigures& block, const Values& settings) {
  std::vector<Point> known;
  for (const Design& design : block.designs) {
    if (std::ranges::includes(settings, design.settings)) {
      Logic logic{design};
      logic.design.energy = energy_of(design, block);
      logic.is_interpolated = !design.energy && logic.design.energy;
      return logic;
    }
    known.push_back(point_of(block, design.settings, settings));
  }
  const Point wanted = point_of(block, {}, settings);
  const std::vector<double> weights = interpolation_weights(known, wanted);
  // Below the designs, a straight line could reach zero. No block shrinks faster than its settings.
  const auto figure = [&](double Design::* member) {
    double sum = 0;
    double floor = HUGE_VAL;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      sum += weights[i] * block.designs[i].*member;
      floor = std::min(floor, shrinkage(known[i], wanted) * block.designs[i].*member);
    }
    return std::max(sum, floor);
  };
  return {{.area_um2 = figure(&Design::area_um2),
           .period_ns = figure(&Design::period_ns),
           .leakage_uw = figure(&Design::leakage_uw),
           .energy = mix_energies(block, weights)},
          true};
}

}  // namespace pqvp::cost
