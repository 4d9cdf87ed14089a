#pragma once

#include <fmt/core.h>

#include <string_view>

#include "models/common/errors.hpp"

namespace pqvp {

template <typename T>
[[noreturn]] void report_difference(std::string_view block, std::string_view what, const T& rtl,
                                    const T& model) {
  throw Mismatch(fmt::format("{}: {} differs: RTL {}, model {}", block, what, rtl, model));
}

}  // namespace pqvp
