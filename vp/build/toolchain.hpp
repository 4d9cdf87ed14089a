#pragma once

#include "vp/build/build_cache.hpp"
#include "vp/build/process.hpp"

// The programs that build plug-ins. Everything here throws InputError.
namespace pqvp {

// Runs a tool. If that fails, the error has `job` and then the tool's own messages.
std::string run_step(std::string_view job, const Command& command,
                     const std::filesystem::path& folder = ".");

struct Compiler {
  // The one in the environment variable CXX, or else c++.
  static const Compiler& get();

  // Returns the files that it has read.
  Paths compile(std::string_view job, const Command& options, const std::filesystem::path& source,
                const std::filesystem::path& object) const;
  void link(std::string_view job, const Command& objects_and_options,
            const std::filesystem::path& library) const;

  Command command;
  std::string version;
};

struct Verilator {
  // The one in the environment variable PQVP_VERILATOR, or else on PATH.
  static const Verilator& get();

  std::filesystem::path program;
  std::filesystem::path include_folder;
  std::string version;
};

std::filesystem::path require_program(const std::string& name, std::string_view what);

}  // namespace pqvp
