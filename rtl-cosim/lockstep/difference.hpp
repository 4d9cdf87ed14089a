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

inline std::string hex(u32 word) { return fmt::format("{:#010x}", word); }

inline void compare_words(std::string_view block, std::string_view what, u32 rtl, u32 model) {
  if (rtl != model) report_difference(block, what, hex(rtl), hex(model));
}

// Both are what is at `address`.
inline void compare_bytes(std::string_view block, std::string_view what, u32 address,
                          std::span<const u8> rtl, std::span<const u8> model,
                          std::string_view advice = "") {
  const auto [ours, theirs] = std::ranges::mismatch(rtl, model);
  if (ours == rtl.end()) return;
  report_difference(
      block, fmt::format("{} byte at {:#010x}{}", what, address + (ours - rtl.begin()), advice),
      fmt::format("{:#04x}", *ours), fmt::format("{:#04x}", *theirs));
}

}  // namespace pqvp
