#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace pqvp::test {

struct Outcome {
  int status = 0;  // The exit status, or minus the signal that ended the program.
  std::string out;
  std::string err;
};

struct ProcessOptions {
  std::filesystem::path directory;  // The working folder; by default, ours.
  std::string input;
  // Called with the process id and the file that collects its standard output.
  std::function<void(int, const std::filesystem::path&)> while_running;
};

// Runs a program from PATH, without a shell.
Outcome run_program(const std::vector<std::string>& command, const ProcessOptions& options = {});

// Runs the pqvp of this build.
Outcome run_pqvp(std::vector<std::string> arguments, const ProcessOptions& options = {});

// Runs an ELF file on QEMU's virt board, with `arguments` as the semihosted command line.
Outcome run_qemu(const std::string& elf, const std::vector<std::string>& arguments = {},
                 const ProcessOptions& options = {});

// The same, with `cpu` as QEMU's option -cpu.
Outcome run_qemu_cpu(const std::string& cpu, const std::string& elf,
                     const std::vector<std::string>& arguments = {},
                     const ProcessOptions& options = {});

// The same, on a hart with vectors of `vlen` bits and elements of up to 32.
Outcome run_qemu_with_vectors(const std::string& elf, int vlen);

}  // namespace pqvp::test
