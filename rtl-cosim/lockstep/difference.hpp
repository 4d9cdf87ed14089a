#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "models/common/errors.hpp"
#include "models/common/types.hpp"

namespace pqvp {

template <typename Rtl, typename Model>
[[noreturn]] void report_difference(std::string_view block, std::string_view what, const Rtl& rtl,
                                    const Model& model) {
  throw Mismatch(fmt::format("{}: {} differs: RTL {}, model {}", block, what, rtl, model));
}

// Both are what is at `address`.
inline void compare_bytes(std::string_view block, std::string_view what, u32 address,
                          std::span<const u8> rtl, std::span<const u8> model) {
  const auto [ours, theirs] = std::ranges::mismatch(rtl, model);
  if (ours == rtl.end()) return;
  report_difference(block, fmt::format("{} byte at {:#010x}", what, address + (ours - rtl.begin())),
                    fmt::format("{:#04x}", *ours), fmt::format("{:#04x}", *theirs));
}

}  // namespace pqvp
