#pragma once

#include <string>
#include <string_view>

#include "rtl-cosim/verify/verifier.hpp"

// The value of --replay, such as "17/stalls/2/3,45-47": the episode, its drive, the seed of its
// stalls, and the steps to keep.
namespace pqvp {

std::string format_selection(const verify::Selection& selection);
// These throw InputError.
verify::Selection parse_selection(std::string_view text);
verify::Drive parse_drive(std::string_view option, std::string_view name);

}  // namespace pqvp
