#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "models/common/leaks/block_rules.hpp"
#include "vp/loader/source_lines.hpp"
#include "vp/report/findings.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp::leaks {

// The places that leak. Each is shown when it is first met. There are none without --check-leaks.
class Findings final : public Reporter {
 public:
  static constexpr std::size_t kMaxPlaces = 100;

  explicit Findings(const ToolContext& context);

  // Records a leak of kind `what` at `pc`.
  void note(std::string_view what, u32 pc);

  const std::vector<Leak>& places() const { return places_; }
  bool has_left_some_out() const { return has_left_some_out_; }

 private:
  void report(std::string_view what) override { note(what, hart_.state().pc); }
  std::optional<std::size_t> place_of(std::string_view what, u32 pc);

  const core::Hart& hart_;
  const Firmware& image_;
  Console& console_;
  SourceLines lines_;
  bool is_wanted_;
  std::vector<Leak> places_;
  std::map<std::pair<u32, std::string_view>, std::size_t> by_instruction_;
  // An unrolled loop has many instructions for one place in the source.
  std::unordered_map<std::string, std::size_t> by_source_;
  bool has_left_some_out_ = false;
};

}  // namespace pqvp::leaks
