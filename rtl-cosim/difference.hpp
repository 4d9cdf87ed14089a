#pragma once

#include <fmt/core.h>

#include <string_view>

#include "models/common/errors.hpp"

namespace pqvp {

template <typename Rtl, typename Model>
[[noreturn]] void report_difference(std::string_view block, std::string_view what, const Rtl& rtl,
                                    const Model& model) {
  throw Mismatch(fmt::format("{}: {} differs: RTL {}, model {}", block, what, rtl, model));
}

}  // namespace pqvp
