#pragma once

#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {

// Runs `elf` under --gdb 0, and meanwhile calls `client` with pqvp's port and process id.
Run run_with_client(const std::string& elf, Options options,
                    const std::function<void(int port, int pid)>& client);

struct Session {
  Run run;
  std::string transcript;  // All that gdb printed.
};

// gdb's command to connect.
std::string remote(int port, const std::string& kind = "remote");
// Has gdb-multiarch connect and then take these commands, and returns all that it printed.
std::string converse(const std::string& elf, int port, const std::vector<std::string>& commands,
                     const std::string& kind = "remote", const ProcessOptions& gdb = {});
// One run with one such conversation.
Session debug(const std::string& elf, const std::vector<std::string>& commands,
              const Options& options = {}, const ProcessOptions& gdb = {});

void check_transcript(const Session& session, const std::vector<std::string>& in_order);

// Waits for `text` to appear in the file, and returns what follows it.
std::string await_text(const std::filesystem::path& file, const std::string& text);

}  // namespace pqvp::test
