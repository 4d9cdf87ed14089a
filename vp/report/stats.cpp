#include <nlohmann/json.hpp>

#include "vp/config/values.hpp"
#include "vp/report/cost_stats.hpp"
#include "vp/report/finding_stats.hpp"
#include "vp/report/region_stats.hpp"
#include "vp/report/results.hpp"
#include "vp/report/selection.hpp"
#include "vp/report/verdict.hpp"

namespace pqvp {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json settings_of(const PlatformConfig& config) {
  Json settings;
  for (const Section& section : config.sections()) {
    settings[section.name]["type"] = section.type->name;
    for (const SettingSpec& spec : section.specs) {
      const u64 value = section.values.at(spec.key);
      Json& entry = settings[section.name][spec.key] = value;
      if (spec.unit == Unit::Flag) entry = value != 0;
      if (spec.unit == Unit::Choice || spec.unit == Unit::Isa) entry = format_value(spec, value);
      if (value == kUnset) entry = format_value(spec, value);
    }
    for (const auto& [key, words] : section.texts) settings[section.name][key] = words;
  }
  return settings;
}

Json memory_of_run(const Results& results) {
  const MemoryMeter* meter = results.platform.memory_meter();
  Json memory = Json::object();
  if (meter != nullptr) {
    const MemoryUse& use = meter->whole_run();
    memory = {{"touched_bytes", use.touched_bytes},
              {"stack_bytes", meter->knows_stack() ? Json(use.stack_bytes) : Json()},
              {"heap_bytes", meter->knows_heap() ? Json(use.heap_bytes) : Json()}};
  }
  const RamUse& ram = results.ram;
  if (ram.stack_bytes) memory["stack_bytes"] = *ram.stack_bytes;
  if (ram.heap_bytes) memory["heap_bytes"] = *ram.heap_bytes;
  if (ram.static_bytes) memory["static_bytes"] = *ram.static_bytes;
  if (ram.ram_bytes) memory["ram_bytes"] = *ram.ram_bytes;
  return memory;
}

Json blocks_of(const std::vector<BlockReport>& blocks) {
  Json by_name;
  for (const BlockReport& block : blocks) {
    Json& entry = by_name[block.name] = {{"implementation", name_of(block.implementation)},
                                         {"compared", block.compared}};
    if (const Coverage* const coverage = block.coverage) {
      const std::vector<std::string> exercised = coverage->exercised();
      entry["coverage"] = {{"hit", exercised.size()},
                           {"total", coverage->total()},
                           {"missed", coverage->missed()},
                           {"exercised", exercised}};
    }
    for (const Counter& counter : block.counters()) {
      entry["counters"][std::string(counter.name)] = counter.value;
    }
  }
  return by_name;
}

Json loaded_images(const Results& results) {
  Json images = Json::array();
  for (std::size_t i = 0; i < results.options.loads.size(); ++i) {
    images.push_back(
        {{"name", results.options.loads[i]}, {"sha256", results.image.images()[i + 1]->sha256()}});
  }
  return images;
}

std::string text_of(const Json& stats) {
  return stats.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

void write_stats(const Results& results, OutputFile& file) {
  const core::Totals& totals = results.platform.hart().state().totals;
  const Options& options = results.options;
  Json stats = {
      {"format", kFormat},
      {"stop", results.ending.stop},
      {"exit_code", results.ending.status},
      {"message", results.ending.message},
      {"cycles", totals.cycles},
      {"instructions", totals.events[core::kRetired]},
      {"host_seconds", results.host_seconds},
      {"regions", Json::object()},
      {"blocks", blocks_of(results.platform.reports())},
      {"version", PQVP_VERSION},
      {"firmware", {{"name", options.firmware}, {"sha256", results.image.main().sha256()}}},
      {"loaded", loaded_images(results)},
      {"arguments", options.arguments},
      {"engine", options.translate ? "translate" : "interpret"},
      {"max_cycles", or_null(options.max_cycles)},
      {"rtl_from", or_null(options.rtl_from)},
      {"stall_seed", or_null(options.stall_seed)},
      {"command", options.command_line},
      {"platform", results.config.name},
      {"settings", settings_of(results.config)}};
  if (!results.platform.blocks().counts_instructions()) stats.erase("instructions");
  stats["memory"] = memory_of_run(results);
  const cost::Meter meter = meter_for(results.chip, results.platform);
  add_cost(meter, results.platform, stats);
  if (results.platform.tasks() != nullptr) stats["tasks"] = Json::object();
  if (results.ending.checks) add_findings(*results.ending.checks, stats);

  // The regions and tasks go between the braces of their empty objects. Only a key can start a
  // line.
  const std::string text = text_of(stats);
  std::size_t written = 0;
  const auto write_up_to = [&](std::string_view opening) {
    const std::size_t inside = text.find(opening) + opening.size();
    file.append(text.substr(written, inside - written));
    written = inside;
  };
  write_up_to("\n  \"regions\": {");
  write_regions(results.platform, meter, file);
  if (results.platform.tasks() != nullptr) {
    write_up_to("\n  \"tasks\": {");
    write_tasks(results.platform, meter, file);
  }
  file.append(text.substr(written));
}

std::string format_stats(const Verdict& verdict) {
  const verify::Report& report = verdict.report;
  const std::string& name = verdict.block.name;
  Json run = {{"block", name},
              {"seed", verdict.options.seed},
              {"steps", report.steps},
              {"episodes", report.episodes}};
  if (report.failure) run["replay"] = format_selection(report.failure->selection);
  return text_of({{"format", kFormat},
                  {"stop", verdict.stop()},
                  {"exit_code", verdict.status()},
                  {"message", format_failure(verdict)},
                  {"cycles", report.cycles},
                  {"host_seconds", verdict.host_seconds},
                  {"regions", Json::object()},
                  {"blocks", blocks_of({{name, Implementation::Lockstep, report.compared,
                                         &report.coverage, [](CounterList&) {}}})},
                  {"verify", run},
                  {"version", PQVP_VERSION},
                  {"command", verdict.options.command_line},
                  {"platform", verdict.config.name},
                  {"settings", settings_of(verdict.config)}});
}

}  // namespace pqvp
