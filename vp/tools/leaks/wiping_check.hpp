#pragma once

#include "vp/tools/leaks/core_rules.hpp"
#include "vp/tools/leaks/residues.hpp"
#include "vp/tools/leaks/secret_map.hpp"

namespace pqvp::leaks {

// Looks for secrets below sp and in the blocks, at each end of the regions of --check-wiping.
class WipingCheck {
 public:
  // `core` must be following writers and stacks.
  WipingCheck(const ToolContext& context, const ShadowMemory& shadow, const CoreRules& core);

  // Call it after each begin and end of a region.
  void follow_regions();
  // Warns of each region that went unchecked.
  WipingReport finish() const;

 private:
  struct Checked {
    RegionWatch watch;
    std::vector<std::size_t> open_depths;  // It may be nested in itself.
    bool has_begun = false;
    u64 ends = 0;
    SecretMap secrets;
  };

  void check(Checked& region);
  void add_memory(AddressRange range, Remains& remains) const;

  ToolContext context_;
  const ShadowMemory& shadow_;
  const CoreRules& core_;
  std::vector<Checked> regions_;
  std::size_t depth_ = 0;
  Residues residues_;
};

}  // namespace pqvp::leaks
