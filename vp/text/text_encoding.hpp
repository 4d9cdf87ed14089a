#pragma once

#include <string>

namespace pqvp {

// A text file however an editor saved it (UTF-8 or UTF-16, with or without a byte-order mark, or
// Windows-1252; any line ending), as UTF-8 with LF and ordinary spaces. Throws InputError if it is
// not text.
std::string normalise_text(std::string bytes);

}  // namespace pqvp
