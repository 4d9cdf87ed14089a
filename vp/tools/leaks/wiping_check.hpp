#pragma once

#include "vp/tools/leaks/core_rules.hpp"
#include "vp/tools/leaks/flow_rules.hpp"
#include "vp/tools/leaks/residues.hpp"
#include "vp/tools/leaks/secret_map.hpp"

namespace pqvp::leaks {

// Looks for secrets below sp and in the blocks, at each end of the regions of --check-wiping.
class WipingCheck {
 public:
  // `quick` must be following writers, and `core` must be that of the secrets.
  WipingCheck(const ToolContext& context, const QuickRules& quick, const CoreRules& core,
              const FlowRules& flow, const Witnesses& witnesses);

  // Call it after each begin and end of a region.
  void follow_regions();
  // Call it when another task's regions have become the platform's.
  void follow_tasks();
  // Warns of each region that went unchecked.
  WipingReport finish() const;

 private:
  struct Checked {
    RegionWatch watch;
    u64 open_calls = 0;  // It may be nested in itself, or be open in several tasks.
    bool is_innermost = false;
    bool has_begun = false;
    u64 ends = 0;
    SecretMap secrets;
  };

  void check(Checked& region);
  void add_memory(AddressRange range, Remains& remains) const;

  ToolContext context_;
  const QuickRules& quick_;
  const ShadowMemory& shadow_;
  const CoreRules& core_;
  const FlowRules& flow_;
  std::vector<Checked> regions_;
  std::size_t depth_ = 0;
  Residues residues_;
};

}  // namespace pqvp::leaks
