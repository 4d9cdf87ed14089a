#pragma once

#include "vp/tools/leaks/plane.hpp"

namespace pqvp::leaks {

inline constexpr std::size_t kMaxPaths = 20;

struct AddedPath {
  std::optional<std::size_t> index;  // Empty if there is no room for it.
  bool is_news = false;              // Whether its callers, or some of its origins, are new.
};

// Adds a path to a finding, or else its origins to the path that has the same callers.
AddedPath add_path(Trail& trail, CallPath path);
// Its callers and its origins, as the lines of a message.
std::string format_path(const CallPath& path, Plane::Subject subject);

}  // namespace pqvp::leaks
