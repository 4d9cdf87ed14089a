#pragma once

#include "tests/vp/tools/gdb/session.hpp"

namespace pqvp::test {

using Texts = std::vector<std::string>;

// The values of all gdb's print commands, in order.
Texts printed(const Session& session);
std::size_t occurrences(const Session& session, const std::string& text);
// The options that run these blocks as models, as RTL and in lockstep.
std::vector<Options> implementations_of(const std::string& blocks);

}  // namespace pqvp::test
