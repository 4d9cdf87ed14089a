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

std::string remote(int port, const std::string& kind) {
  return "target " + kind + " 127.0.0.1:" + std::to_string(port);
}

std::string converse(const std::string& elf, int port, const std::vector<std::string>& commands,
                     const std::string& kind, const ProcessOptions& gdb) {
  std::vector<std::string> words = {
      "sh", "-c",  "exec \"$@\" 2>&1", "sh", "gdb-multiarch", "-nx", "-q", "-batch",
      elf,  "-ex", remote(port, kind)};
  for (const std::string& command : commands) words.insert(words.end(), {"-ex", command});
  return run_program(words, gdb).out;
}

Session debug(const std::string& elf, const std::vector<std::string>& commands,
              const Options& options, const ProcessOptions& gdb) {
  Session session;
  session.run = run_with_client(elf, options, [&](int port, int /*pid*/) {
    session.transcript = converse(elf, port, commands, "remote", gdb);
  });
  UNSCOPED_INFO(session.transcript << session.run.err);
  return session;
}

void check_transcript(const Session& session, const std::vector<std::string>& in_order) {
  INFO(session.transcript << session.run.err);
  std::size_t at = 0;
  for (const std::string& piece : in_order) {
    CAPTURE(piece);
    at = session.transcript.find(piece, at);
    REQUIRE(at != std::string::npos);
    at += piece.size();
  }
}

}  // namespace pqvp::test
