#include "vp/build/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

namespace fs = std::filesystem;

std::optional<fs::path> find_program(const std::string& name) {
  const auto is_program = [](const fs::path& path) {
    std::error_code missing;
    return fs::is_regular_file(path, missing) && access(path.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) {
    return is_program(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  const char* const folders = std::getenv("PATH");
  for (const std::string& folder : split(folders != nullptr ? folders : "/usr/bin:/bin", ":")) {
    if (is_program(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  return std::nullopt;
}

ToolResult run_tool(const Command& command, const fs::path& folder) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  std::array<int, 2> ends{};
  pid_t child = 0;
  int error = pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
  if (error == 0) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) close(ends[0]);
  }
  if (error != 0) {
    throw InputError(fmt::format("cannot run {}: {}", printable(command[0]), std::strerror(error)));
  }

  ToolResult result;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0;
       (size = TEMP_FAILURE_RETRY(read(ends[0], piece.data(), piece.size()))) > 0;) {
    result.output.append(piece.data(), size);
  }
  close(ends[0]);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  result.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  if (WIFSIGNALED(status)) result.output += fmt::format("{}\n", strsignal(WTERMSIG(status)));
  return result;
}

}  // namespace pqvp
