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

// The client is gdb-multiarch, which connects and then takes these commands.
Session debug(const std::string& elf, const std::vector<std::string>& commands,
              const Options& options = {}, const ProcessOptions& gdb = {});

// Waits for `text` to appear in the file, and returns what follows it.
std::string await_text(const std::filesystem::path& file, const std::string& text);

}  // namespace pqvp::test
