#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

struct Options {
  enum class Command { Run, Verify, List, Describe, Sdk, Build, NewBlock, Help };

  Command command = Command::Run;
  std::string help;  // The text that --help or --version asks for.
  std::string firmware;
  std::vector<std::string> loads;      // Each is FILE or FILE@ADDRESS.
  std::vector<std::string> arguments;  // For the firmware.
  std::string platform = "pqc";
  std::vector<std::string> assignments;
  std::string sdk_folder;
  std::string block_name;  // For new-block.
  std::string block_kind;
  bool describes_as_toml = false;
  std::vector<std::string> rtl;  // Each is BLOCK, BLOCK=PLUGIN or "all".
  std::vector<std::string> lockstep;
  std::vector<std::string> plusargs;  // For the RTL, each with its +.
  std::optional<std::string> rtl_from;
  std::optional<u32> stall_seed;
  bool ignore_cycles = false;
  std::optional<std::string> waves;
  std::optional<std::string> wave_region;
  std::pair<u64, u64> wave_cycles = {0, ~u64{0}};  // The first and the last.
  std::optional<u16> gdb_port;
  bool waits_for_gdb = true;
  std::optional<int> control;        // The descriptor on which the Python package drives the run.
  std::optional<std::string> tasks;  // The symbol of --tasks.
  std::optional<std::string> trace;
  bool traces_as_spike = false;
  std::optional<std::string> trace_region;
  std::pair<u64, u64> trace_cycles = {0, kNever};
  std::optional<std::string> timeline;
  std::optional<std::string> profile;
  std::optional<std::string> flame_graph;
  std::optional<std::string> coverage;
  bool check_leaks = false;
  bool check_uninitialised = false;
  std::vector<std::string> suppressions;   // The files.
  std::vector<std::string> wiped_regions;  // Those of --check-wiping.
  bool translate = true;
  std::optional<std::string> stats;
  std::optional<std::string> signature;
  std::vector<std::string> uarts;  // Each is LINE or NAME=LINE.
  std::optional<std::string> uart_input;
  std::string host_dir = ".";
  std::optional<u64> max_cycles;
  bool quiet = false;
  // For verify.
  std::string verified;  // BLOCK or BLOCK=RTL.
  u32 seed = 1;
  std::optional<u64> steps;
  std::vector<std::string> drives;
  u64 shrink_seconds = 20;
  std::optional<std::string> replay;
  std::optional<std::string> junit;
  std::vector<std::string> command_line;  // As it was given, from the program's name on.
};

// `words` starts with the program's name. Throws InputError.
Options parse_options(std::vector<std::string> words);

}  // namespace pqvp
