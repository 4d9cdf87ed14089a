#pragma once

#include <atomic>

namespace pqvp {

// Makes a closed pipe, or a file past its size limit, a failed write that can be reported.
void ignore_write_signals();

// From now on Ctrl-C, SIGTERM and SIGHUP only ask for a stop, and end any wait for input or output.
// Another of them a second or more later ends the process.
void catch_signals();
const std::atomic<bool>& stop_flag();
inline bool stop_requested() { return stop_flag(); }

}  // namespace pqvp
