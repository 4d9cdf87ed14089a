#include "vp/report/finding_stats.hpp"

#include <nlohmann/json.hpp>

namespace pqvp {
namespace {

using Json = nlohmann::ordered_json;

Json frames_of(const StackTrace& trace) {
  constexpr const char* kVias[] = {"", "inlining", "call", "tail call", "exception", "interrupt"};
  Json frames = Json::array();
  for (const auto& [via, address, function, file, line] : trace.frames) {
    frames.push_back(
        {{"address", address}, {"function", function}, {"file", file}, {"line", line}});
    if (via != StackFrame::Via::None) frames.back()["via"] = kVias[static_cast<u8>(via)];
  }
  return frames;
}

Json origins_of(const std::vector<Source>& sources) {
  constexpr const char* kKinds[] = {"unknown", "mark", "stack", "heap", "variable", "ram"};
  Json origins = Json::array();
  for (const auto& [kind, symbol, stack] : sources) {
    origins.push_back({{"kind", kKinds[static_cast<u8>(kind)]}});
    if (!symbol.empty()) origins.back()["symbol"] = symbol;
    if (!stack.frames.empty()) origins.back()["stack"] = frames_of(stack);
  }
  return origins;
}

void add_trail(const Trail& trail, Json& finding) {
  if (trail.acceptance) {
    finding["reason"] = trail.acceptance->reason;
    finding["accepted_by"] = trail.acceptance->place;
  }
  finding["stack"] = frames_of(trail.paths.front().stack);
  finding["origins"] = origins_of(trail.origins);
  for (const CallPath& path : trail.paths) {
    finding["paths"].push_back({{"count", path.count},
                                {"stack", frames_of(path.stack)},
                                {"stack_truncated", path.stack.is_truncated},
                                {"origins", origins_of(path.origins)},
                                {"suppression", path.entry}});
  }
  finding["paths_truncated"] = trail.has_more_paths;
}

Json fields_of(const Leak& leak) {
  return {{"kind", leak.kind},  {"address", leak.address}, {"function", leak.function},
          {"file", leak.file},  {"line", leak.line},       {"location", leak.location},
          {"count", leak.count}};
}

Json fields_of(const Residue& residue) {
  Json entry = {{"region", residue.region},     {"kind", residue.block.empty() ? "stack" : "block"},
                {"bits", residue.bits},         {"address", residue.address},
                {"function", residue.function}, {"file", residue.file},
                {"line", residue.line},         {"location", residue.location},
                {"count", residue.count}};
  if (residue.range.size != 0) {
    entry["start"] = residue.range.base;
    entry["bytes"] = residue.range.size;
  }
  if (residue.block.empty()) {
    entry["sp_offset"] = i64{residue.range.base} - residue.sp;
  } else {
    entry["block"] = residue.block;
    entry["state"] = residue.state;
  }
  return entry;
}

template <class Finding>
Json with_places(Json report, const Places<Finding>& places) {
  const auto list = [](const std::vector<Finding>& findings) {
    Json all = Json::array();
    for (const Finding& finding : findings) {
      all.push_back(fields_of(finding));
      add_trail(finding.trail, all.back());
    }
    return all;
  };
  report["findings"] = list(places.findings);
  report["truncated"] = places.is_truncated;
  report["accepted"] = list(places.accepted);
  report["accepted_truncated"] = places.has_more_accepted;
  return report;
}

Json wiping_of(const WipingReport& report) {
  Json regions = Json::object();
  for (const WipedRegion& region : report.regions) {
    Json secrets = Json::array();
    for (const auto& [range, area, symbol] : region.secrets) {
      secrets.push_back(
          {{"start", range.base}, {"bytes", range.size}, {"area", area}, {"symbol", symbol}});
    }
    regions[region.name] = {
        {"ends", region.ends}, {"secrets", secrets}, {"truncated", region.is_truncated}};
  }
  Json wiping = with_places({{"secret_bytes", report.secret_bytes}}, report.places);
  wiping["regions"] = regions;
  return wiping;
}

}  // namespace

void add_findings(const CheckReports& checks, Json& stats) {
  if (checks.leaks) {
    stats["leaks"] =
        with_places({{"secret_bytes", checks.leaks->secret_bytes}}, checks.leaks->places);
  }
  if (checks.wiping) stats["wiping"] = wiping_of(*checks.wiping);
  if (checks.uninitialised)
    stats["uninitialised"] = with_places(Json::object(), *checks.uninitialised);
}

}  // namespace pqvp
