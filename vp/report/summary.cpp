#include <fmt/format.h>

#include "vp/report/results.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kMaxRegionLines = 12;
constexpr std::size_t kMissedColumns = 120;

std::string summarise_ram(const RamUse& ram) {
  if (!ram.ram_bytes) return "";
  return fmt::format("  RAM: {} bytes = {} static + {} stack + {} heap\n",
                     with_commas(*ram.ram_bytes), with_commas(ram.static_bytes.value_or(0)),
                     with_commas(ram.stack_bytes.value_or(0)),
                     with_commas(ram.heap_bytes.value_or(0)));
}

}  // namespace

std::string summarise_coverage(const Coverage& coverage, std::string_view indent) {
  const std::vector<std::string> missed = coverage.missed();
  std::string text = fmt::format("{}exercised {} of {} coverage points\n", indent,
                                 coverage.total() - missed.size(), coverage.total());
  std::string names;
  std::size_t shown = 0;
  for (; shown < missed.size() && names.size() < kMissedColumns; ++shown) {
    names += (shown == 0 ? "" : "; ") + printable(missed[shown]);
  }
  if (shown < missed.size())
    names += fmt::format("; and {} more, which --stats lists", missed.size() - shown);
  return missed.empty() ? text : fmt::format("{}{}never: {}\n", text, indent, names);
}

std::string format_summary(const Results& results) {
  const core::Totals& totals = results.platform.hart().state().totals;
  const Ending& ending = results.ending;
  const std::string instructions =
      results.platform.blocks().counts_instructions()
          ? fmt::format(" and {} instructions", with_commas(totals.events[core::kRetired]))
          : "";
  std::string text =
      fmt::format("pqvp: {} after {} cycles{}, in {:.2f} s\n",
                  ending.stop == "exit" ? fmt::format("exit {}", ending.status) : ending.stop,
                  with_commas(totals.cycles), instructions, results.host_seconds);

  std::size_t lines = 0;
  for (const Region& region : results.platform.regions().all()) {
    if (region.depth != 0 || ++lines > kMaxRegionLines) continue;
    text += fmt::format("  {:<16}{:>18} cycles{}\n", region.path, with_commas(region.total.cycles),
                        region.calls == 1 ? "" : " in " + with_commas(region.calls) + " calls");
  }
  if (lines > kMaxRegionLines) text += "  (--stats has all the regions)\n";
  for (const BlockReport& block : results.platform.blocks().reports()) {
    if (block.implementation != Implementation::Lockstep) continue;
    text += fmt::format("  {} in lockstep: {} compared\n", block.name, with_commas(block.compared));
    if (block.compared != 0) text += summarise_coverage(*block.coverage, "    ");
  }
  return text + summarise_ram(results.ram);
}

}  // namespace pqvp
