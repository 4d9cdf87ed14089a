#include "vp/tools/leaks/wiping_check.hpp"

#include <fmt/format.h>

#include "vp/text/text.hpp"

namespace pqvp::leaks {

WipingCheck::WipingCheck(const ToolContext& context, const QuickRules& quick, const CoreRules& core,
                         const FlowRules& flow, const Witnesses& witnesses)
    : context_(context),
      quick_(quick),
      shadow_(quick.secrets->memory),
      core_(core),
      flow_(flow),
      residues_(context, *quick.secrets, witnesses) {
  for (const std::string& name : context.options.wiped_regions) {
    regions_.push_back({RegionWatch(name)});
  }
}

void WipingCheck::follow_regions() {
  const Regions& all = context_.platform.regions();
  for (Checked& region : regions_) {
    if (all.depth() > depth_ && region.watch.matches(all.innermost())) {
      ++region.open_calls;
      region.has_begun = true;
    } else if (all.depth() < depth_ && region.is_innermost) {
      --region.open_calls;
      // A reset closes regions too, but cuts them short.
      if (flow_.is_ending_region()) check(region);
    }
  }
  follow_tasks();
}

void WipingCheck::follow_tasks() {
  const Regions& all = context_.platform.regions();
  depth_ = all.depth();
  for (Checked& region : regions_) region.is_innermost = region.watch.matches(all.innermost());
}

// The blocks come first, so that the many findings of a stack cannot crowd them out.
void WipingCheck::check(Checked& region) {
  ++region.ends;
  region.secrets.add(shadow_, *quick_.writers);
  const u32 sp = context_.platform.hart().state().x[Stacks::kSp];
  for (const FollowedBlock& block : core_.blocks()) {
    Remains remains{block.instance().name};
    for (const HeldSecret& held : block.held_secrets()) {
      if (held.bits == 0) continue;
      remains.by_writer[held.writer].add({held.bits, {}, {held.state}, held.origin},
                                         shadow_.origins());
    }
    add_memory(block.instance().block->shape.addresses, remains);
    residues_.note(region.watch.name(), remains, sp);
  }
  Remains stack;
  add_memory(quick_.stacks->below(sp), stack);
  residues_.note(region.watch.name(), stack, sp);
}

void WipingCheck::add_memory(AddressRange range, Remains& remains) const {
  const Writers& writers = *quick_.writers;
  const auto add_bytes = [&](const RamView& part) {
    if (!has_secret(part.bytes)) return;
    for (u32 offset = 0; offset < part.bytes.size(); ++offset) {
      const auto bits = static_cast<u64>(std::popcount(part.bytes[offset]));
      if (bits == 0) continue;
      Remains::Share& share = remains.by_writer[writers.at(part.base + offset)];
      if (share.range.size == 0 && !remains.block.empty()) share.states.insert("memory");
      share.add({bits, {part.base + offset, 1}, {}, shadow_.origin_of_word(part.base + offset, 1)},
                shadow_.origins());
    }
  };
  for (const u32 page : writers.pages()) {
    if (!range.overlaps(page, Writers::kPageBytes)) continue;
    const u32 first = std::max(page, range.base);
    const u32 last = std::min(page + (Writers::kPageBytes - 1), range.base + (range.size - 1));
    shadow_.for_each_part({first, last - first + 1}, add_bytes);
  }
}

WipingReport WipingCheck::finish() const {
  WipingReport report{core_.bytes_marked_secret(), residues_.places()};
  for (const Checked& region : regions_) {
    report.regions.push_back({region.watch.name(), region.ends});
    region.secrets.describe(context_.image, *quick_.stacks, report.regions.back());
    const std::string name = printable(region.watch.name());
    if (!region.has_begun) {
      context_.console.warn(
          region.watch.explain_absence(context_.platform.regions(), "its wiping was not checked"));
    } else if (region.ends == 0) {
      context_.console.warn(
          fmt::format("the region '{}' never ended, so its wiping was not checked", name));
    } else if (region.open_calls != 0) {
      context_.console.warn(fmt::format(
          "the last call of the region '{}' never ended, so its wiping was not checked", name));
    }
  }
  return report;
}

}  // namespace pqvp::leaks
