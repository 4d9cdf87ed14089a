#include "models/core/hart/window_table.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace pqvp::core {

void WindowTable::add(const Window& window) {
  const auto [base, size] = window.addresses;
  for (Window& other : others_) {
    if (other.addresses.base == base) {
      other = window;
      return;
    }
    if (other.addresses.overlaps(base, size)) {
      throw std::invalid_argument(fmt::format(
          "the core's window at {:#x} overlaps the one at {:#x}", base, other.addresses.base));
    }
  }
  others_.push_back(window);
}

}  // namespace pqvp::core
