#include <fmt/format.h>

#include "vp/report/results.hpp"
#include "vp/tasks/tasks.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kMaxRegionLines = 12;
constexpr std::size_t kMaxTaskLines = 12;
constexpr std::size_t kMaxRegionLinesOfTask = 4;
constexpr std::size_t kMissedColumns = 120;

// The outermost ones.
std::string summarise_regions(const std::vector<Region>& regions, int indent,
                              std::size_t max_lines) {
  std::string text;
  std::size_t lines = 0;
  for (const Region& region : regions) {
    if (region.depth != 0 || ++lines > max_lines) continue;
    text += fmt::format("{:{}}{:<{}}{:>18} cycles{}\n", "", indent, region.path, 18 - indent,
                        with_commas(region.total.cycles),
                        region.calls == 1 ? "" : " in " + with_commas(region.calls) + " calls");
  }
  if (lines > max_lines) text += fmt::format("{:{}}(--stats has all the regions)\n", "", indent);
  return text;
}

std::string summarise_tasks(const Platform& platform) {
  const Tasks* const tasks = platform.tasks();
  if (tasks == nullptr || tasks->count() == 1) return "";
  std::string text = "  Tasks:\n";
  for (std::size_t task = 0; task < std::min(tasks->count(), kMaxTaskLines); ++task) {
    const TaskRecord record = tasks->record_of(task);
    const u64 cycles = platform.regions().totals_of(task, platform.progress()).progress.cycles;
    text += fmt::format("    {:<14}{:>18} cycles", record.name, with_commas(cycles));
    if (record.stack_bytes) {
      text += fmt::format(
          ", {}{} bytes of stack", with_commas(*record.stack_bytes),
          record.stack_size_bytes ? " of " + with_commas(*record.stack_size_bytes) : "");
    }
    text += "\n" + summarise_regions(platform.regions().all_of(task), 6, kMaxRegionLinesOfTask);
  }
  return tasks->count() > kMaxTaskLines ? text + "    (--stats has all the tasks)\n" : text;
}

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

  text += summarise_regions(results.platform.regions().all(), 2, kMaxRegionLines);
  text += summarise_tasks(results.platform);
  for (const BlockReport& block : results.platform.blocks().reports()) {
    if (block.implementation != Implementation::Lockstep) continue;
    text += fmt::format("  {} in lockstep: {} compared\n", block.name, with_commas(block.compared));
    if (block.compared != 0) text += summarise_coverage(*block.coverage, "    ");
  }
  return text + summarise_ram(results.ram);
}

}  // namespace pqvp
