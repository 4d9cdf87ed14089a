#include "tests/vp/tools/gdb/session.hpp"

#include <chrono>
#include <csignal>
#include <thread>

namespace pqvp::test {

std::string await_text(const std::filesystem::path& file, const std::string& text) {
  for (int tries = 0; tries < 12000; ++tries) {
    const std::string content = read_file(file);
    if (const auto at = content.find(text); at != std::string::npos) {
      return content.substr(at + text.size());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  throw std::runtime_error("never saw '" + text + "' in: " + read_file(file));
}

Run run_with_client(const std::string& elf, Options options,
                    const std::function<void(int port, int pid)>& client) {
  options.insert(options.begin(), {"--gdb", "0"});
  const auto connect = [&client](int pid, const std::filesystem::path& out) {
    try {
      client(std::stoi(await_text(out.parent_path() / "err", "127.0.0.1:")), pid);
    } catch (...) {
      kill(pid, SIGKILL);
      throw;
    }
  };
  return run_with_stats(elf, options, {.while_running = connect});
}

Session debug(const std::string& elf, const std::vector<std::string>& commands,
              const Options& options, const ProcessOptions& gdb) {
  Session session;
  session.run = run_with_client(elf, options, [&](int port, int /*pid*/) {
    std::vector<std::string> words = {"sh",  "-c", "exec \"$@\" 2>&1", "sh", "gdb-multiarch",
                                      "-nx", "-q", "-batch",           elf,  "-ex"};
    words.push_back("target remote 127.0.0.1:" + std::to_string(port));
    for (const std::string& command : commands) words.insert(words.end(), {"-ex", command});
    session.transcript = run_program(words, gdb).out;
  });
  UNSCOPED_INFO(session.transcript << session.run.err);
  return session;
}

}  // namespace pqvp::test
