#include "vp/report/region_stats.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "vp/tasks/tasks.hpp"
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

std::string format_counters(const std::vector<u64>& counters,
                            const std::vector<std::string>& labels) {
  std::string text = "\n      \"counters\": {";
  for (std::size_t i = 0; i < std::min(labels.size(), counters.size()); ++i) {
    text += labels[i];
    text += fmt::format_int(counters[i]).c_str();
  }
  return text + "\n        }\n      }";
}

std::string format_cost(Progress progress, const std::vector<u64>& counters,
                        const cost::Meter& meter) {
  const cost::Counts counts{progress.cycles, progress.instructions, counters};
  const auto member = [](int indent, std::string_view name, double value) {
    return fmt::format("\n{:{}}\"{}\": {}", "", indent, name, nlohmann::json(value).dump());
  };
  std::string text = member(6, "seconds", meter.seconds(counts)) + ",";
  if (const auto total = meter.energy_j(counts)) text += member(6, "energy_j", *total) + ",";
  text += "\n      \"energies_j\": {";
  const std::vector<cost::Part>& parts = meter.chip().parts;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::optional<double> energy = meter.energy_j(part, counts);
    if (energy) text += (text.back() == '{' ? "" : ",") + member(8, parts[part].name, *energy);
  }
  return text + (text.back() == '{' ? "}," : "\n      },");
}

std::string format_region(const Region& region, const MemoryMeter* memory, const cost::Meter& meter,
                          const std::vector<std::string>& labels) {
  return fmt::format(R"(
    {}: {{
      "calls": {},
      "cycles": {},
      "last_cycles": {},
      "instructions": {},{}{}{}
    }})",
                     json_string(region.path), region.calls, region.total.cycles,
                     region.last_cycles, region.total.instructions,
                     format_cost(region.total, region.counters, meter),
                     memory != nullptr ? format_memory(region.memory, *memory) : "",
                     format_counters(region.counters, labels));
}

// All but its regions and its closing brace.
std::string format_task(const TaskRecord& task, const TaskTotals& totals, const cost::Meter& meter,
                        const std::vector<std::string>& labels) {
  std::string text = fmt::format("\n    {}: {{", json_string(task.name));
  const std::pair<const char*, std::optional<u64>> figures[] = {
      {"address", task.address},
      {"instances", task.instances},
      {"switches", task.switches},
      {"cycles", totals.progress.cycles},
      {"instructions", totals.progress.instructions},
      {"stack_bytes", task.stack_bytes},
      {"stack_size_bytes", task.stack_size_bytes}};
  for (const auto& [name, value] : figures) {
    if (value) text += fmt::format("\n      \"{}\": {},", name, *value);
  }
  return text + format_cost(totals.progress, totals.counters, meter) +
         format_counters(totals.counters, labels);
}

}  // namespace

void write_regions(const Platform& platform, const cost::Meter& meter, OutputFile& file) {
  const std::vector<std::string> labels = counter_labels(platform);
  const std::vector<Region>& regions = platform.regions().all();
  for (const Region& region : regions) {
    file.append(format_region(region, platform.memory_meter(), meter, labels));
    file.append(&region == &regions.back() ? "\n  " : ",");
  }
}

void write_tasks(const Platform& platform, const cost::Meter& meter, OutputFile& file) {
  const std::vector<std::string> labels = counter_labels(platform);
  const Tasks& tasks = *platform.tasks();
  for (std::size_t task = 0; task < tasks.count(); ++task) {
    file.append(format_task(tasks.record_of(task),
                            platform.regions().totals_of(task, platform.progress()), meter,
                            labels));
    file.append(",\n      \"regions\": {");
    const std::vector<Region>& regions = platform.regions().all_of(task);
    for (const Region& region : regions) {
      file.append(
          replaced(format_region(region, platform.memory_meter(), meter, labels), "\n", "\n    "));
      file.append(&region == &regions.back() ? "\n      " : ",");
    }
    file.append(task + 1 == tasks.count() ? "}\n    }\n  " : "}\n    },");
  }
}

}  // namespace pqvp
