#pragma once

#include "vp/cost/technology.hpp"

namespace pqvp::cost {

struct Logic {
  Design design;
  bool is_interpolated = false;
};

// A setting whose effect the designs do not show, because they all have another value for it.
std::optional<std::string> unvaried_setting(const BlockFigures& block, const Values& settings);

// The logic of a block with these settings, which include every one that its designs have.
Logic estimate_logic(const BlockFigures& block, const Values& settings);

}  // namespace pqvp::cost
