#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "models/common/leaks/block_rules.hpp"
#include "vp/tools/leaks/call_paths.hpp"
#include "vp/tools/leaks/suppressions.hpp"

namespace pqvp::leaks {

inline constexpr std::size_t kMaxPlaces = 100;

// What the checks need in order to explain a finding. All of it outlives them.
struct Witnesses {
  CallStack& calls;
  StackTraces& traces;
  Suppressions& suppressions;
};

// The places where the bits of one plane decide something. Each is shown when it is first met, and
// again for other callers or origins. Secrets have none without --check-leaks.
class Findings final : public Reporter {
 public:
  Findings(const ToolContext& context, const Plane& plane, const Witnesses& witnesses);

  // Records a finding of kind `what` at `pc`.
  void note(std::string_view what, u32 pc, Origin origin);

  const Places<Leak>& places() const { return places_; }

 private:
  // Where a finding is counted. It is nowhere if a limit has left it out.
  struct Slot {
    std::vector<Leak>* list = nullptr;
    std::size_t place = 0;
    std::optional<std::size_t> path;
  };

  void report(std::string_view what) override {
    note(what, hart_.state().pc, plane_.memory.origin());
  }
  bool is_wanted(std::string_view what) const;
  Slot find_slot(std::string_view what, u32 pc, Origin origin);
  Slot add_slot(std::string_view what, Site site, Origin origin);
  Slot place_for(std::string_view what, u32 pc, const Acceptance* acceptance);

  const core::Hart& hart_;
  Console& console_;
  const Plane& plane_;
  Witnesses witnesses_;
  bool is_of_secrets_;
  bool checks_leaks_;
  Places<Leak> places_;
  std::map<std::tuple<Site, Origin, std::string_view>, Slot> by_site_;
  std::map<std::tuple<u32, Origin, std::string_view>, Slot> without_room_;  // By instruction.
  // An unrolled loop has many instructions for one place in the source.
  std::unordered_map<std::string, std::size_t> by_source_;
};

}  // namespace pqvp::leaks
