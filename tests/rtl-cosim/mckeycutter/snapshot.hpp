#pragma once

#include <map>
#include <string>

#include "models/common/types.hpp"

namespace pqvp::test::mckeycutter {

using Snapshot = std::map<std::string, std::string>;

// The bytes of every register and memory of the bundled plug-in, given its pin busy_o. The list
// comes from Verilator, so it has those too that a wipe has forgotten.
Snapshot snapshot(const u8& busy_pin);
// The same for the plug-in that has only the sorter.
Snapshot sorter_snapshot(const u8& busy_pin);

}  // namespace pqvp::test::mckeycutter
