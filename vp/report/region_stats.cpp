#include "vp/report/region_stats.hpp"

#include <fmt/format.h>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

// The text that comes before the value of each counter, which is the same for all regions.
std::vector<std::string> counter_labels(const Platform& platform) {
  std::vector<std::string> labels;
  for (const BlockReport& block : platform.reports()) {
    std::string before = fmt::format("{}\n        {}: {{", labels.empty() ? "" : "\n        },",
                                     json_string(block.name));
    for (const Counter& counter : block.counters()) {
      labels.push_back(
          fmt::format("{}\n          {}: ", before, json_string(printable(counter.name))));
      before = ",";
    }
  }
  return labels;
}

std::string format_memory(const MemoryUse& use, const MemoryMeter& meter) {
  const auto if_known = [](bool is_known, u64 bytes) {
    return is_known ? std::to_string(bytes) : "null";
  };
  return fmt::format(R"(
      "memory": {{
        "touched_bytes": {},
        "stack_bytes": {},
        "heap_bytes": {}
      }},)",
                     use.touched_bytes, if_known(meter.knows_stack(), use.stack_bytes),
                     if_known(meter.knows_heap(), use.heap_bytes));
}

std::string format_region(const Region& region, const MemoryMeter* meter,
                          const std::vector<std::string>& labels) {
  std::string text = fmt::format(R"(
    {}: {{
      "calls": {},
      "cycles": {},
      "last_cycles": {},
      "instructions": {},{}
      "counters": {{)",
                                 json_string(region.path), region.calls, region.total.cycles,
                                 region.last_cycles, region.total.instructions,
                                 meter != nullptr ? format_memory(region.memory, *meter) : "");
  for (std::size_t i = 0; i < std::min(labels.size(), region.counters.size()); ++i) {
    text += labels[i];
    text += fmt::format_int(region.counters[i]).c_str();
  }
  return text + "\n        }\n      }\n    }";
}

}  // namespace

void write_regions(const Platform& platform, OutputFile& file) {
  const std::vector<std::string> labels = counter_labels(platform);
  const std::vector<Region>& regions = platform.regions().all();
  for (const Region& region : regions) {
    file.append(format_region(region, platform.memory_meter(), labels));
    file.append(&region == &regions.back() ? "\n  " : ",");
  }
}

}  // namespace pqvp
