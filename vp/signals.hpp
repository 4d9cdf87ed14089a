#pragma once

namespace pqvp {

// From now on Ctrl-C, SIGTERM and SIGHUP only ask for a stop, and end any wait for input or output.
void catch_signals();
bool stop_requested();

}  // namespace pqvp
