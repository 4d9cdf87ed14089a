#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <system_error>

#include "tests/support/files.hpp"

namespace pqvp::test {

Outcome run_program(const std::vector<std::string>& command, const ProcessOptions& options) {
  const ScratchDir streams;
  const std::string in = streams / "in";
  const std::string out = streams / "out";
  const std::string err = streams / "err";
  write_file(in, options.input);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  if (!options.directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.directory.c_str());
  }

  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  pid_t pid = 0;
  const int error = posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);

  if (options.while_running) options.while_running(pid, out);
  int status = 0;
  waitpid(pid, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(out),
          read_file(err)};
}

Outcome run_pqvp(std::vector<std::string> arguments, const ProcessOptions& options) {
  arguments.insert(arguments.begin(), PQVP_PROGRAM);
  return run_program(arguments, options);
}

namespace {}  // namespace

Outcome run_qemu_cpu(const std::string& cpu, const std::string& elf,
                     const std::vector<std::string>& arguments, const ProcessOptions& options) {
  // With no arg= at all, QEMU would pass the ELF's own name as the command line.
  std::string semihosting = arguments.empty() ? "enable=on,arg=" : "enable=on";
  for (const std::string& argument : arguments) semihosting += ",arg=" + argument;
  return run_program({"qemu-system-riscv32", "-M", "virt", "-cpu", cpu, "-bios", "none", "-display",
                      "none", "-monitor", "none", "-nic", "none", "-serial", "stdio",
                      "-semihosting-config", semihosting, "-kernel", elf},
                     options);
}

Outcome run_qemu(const std::string& elf, const std::vector<std::string>& arguments,
                 const ProcessOptions& options) {
  return run_qemu_cpu("rv32,zbkb=on", elf, arguments, options);
}

Outcome run_qemu_with_vectors(const std::string& elf, int vlen) {
  return run_qemu_cpu("rv32,v=true,elen=32,vext_spec=v1.0,vlen=" + std::to_string(vlen), elf, {},
                      {});
}

}  // namespace pqvp::test
