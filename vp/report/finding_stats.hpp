#pragma once

#include <nlohmann/json_fwd.hpp>

#include "vp/report/findings.hpp"

namespace pqvp {

// Adds a field to the stats for each check that has run.
void add_findings(const CheckReports& checks, nlohmann::ordered_json& stats);

}  // namespace pqvp
