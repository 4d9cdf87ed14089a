#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace pqvp::test {

using Words = std::vector<std::string>;

// CMake's option that sets a variable.
inline std::string define(const std::string& name, const std::string& value) {
  return "-D" + name + "=" + value;
}

// Runs a command that must succeed.
Outcome succeed(const Words& command, const ProcessOptions& options = {});

// A user's folder outside the checkout. Each way to get pqvp ends by moving it to `prefix`.
class Workspace {
 public:
  void install(const std::filesystem::path& build_dir = PQVP_BUILD_DIR) const;
  void unpack_package() const;

  // Copies an installed example to a folder with a space in its name.
  std::filesystem::path copy_example(const std::string& name) const;
  // These use the folder build/ of the project.
  static Outcome configure(const std::filesystem::path& project, const Words& options);
  static void build(const std::filesystem::path& project, const Words& options);
  Words host_options() const;

  // The jobs that any installation must do.
  void check_main_job() const;
  void check_firmware_example() const;
  void check_platform_example() const;
  // Runs the firmware example, however it was built.
  void check_shake(const std::filesystem::path& elf) const;

  ScratchDir scratch;
  std::filesystem::path prefix = scratch / "moved prefix";
  std::filesystem::path program = prefix / "bin/pqvp";
};

}  // namespace pqvp::test
