#include "vp/report/finding_stats.hpp"

#include <nlohmann/json.hpp>

namespace pqvp {
namespace {

using Json = nlohmann::ordered_json;

Json leaks_of(const LeakReport& report) {
  Json findings = Json::array();
  for (const Leak& leak : report.findings) {
    findings.push_back({{"kind", leak.kind},
                        {"address", leak.address},
                        {"function", leak.function},
                        {"file", leak.file},
                        {"line", leak.line},
                        {"location", leak.location},
                        {"count", leak.count}});
  }
  return {{"secret_bytes", report.secret_bytes},
          {"findings", findings},
          {"truncated", report.is_truncated}};
}

Json residue_of(const Residue& residue) {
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

Json wiping_of(const WipingReport& report) {
  Json findings = Json::array();
  for (const Residue& residue : report.findings) findings.push_back(residue_of(residue));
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
  return {{"secret_bytes", report.secret_bytes},
          {"findings", findings},
          {"truncated", report.is_truncated},
          {"regions", regions}};
}

}  // namespace

void add_findings(const CheckReports& checks, Json& stats) {
  if (checks.leaks) stats["leaks"] = leaks_of(*checks.leaks);
  if (checks.wiping) stats["wiping"] = wiping_of(*checks.wiping);
}

}  // namespace pqvp
