#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

struct Options {
  enum class Command { Run, List, Describe };

  Command command = Command::Run;
  std::string firmware;
  std::vector<std::string> arguments;  // For the firmware.
  std::string platform = "pqc";
  std::vector<std::string> assignments;
  std::vector<std::string> rtl;  // Each is BLOCK, BLOCK=PLUGIN or "all".
  std::vector<std::string> lockstep;
  bool translate = true;
  std::optional<std::string> stats;
  std::optional<std::string> uart_input;
  std::string host_dir = ".";
  std::optional<u64> max_cycles;
  bool quiet = false;
};

// Empty if it has printed the help or the version instead. Throws InputError.
std::optional<Options> parse_options(std::vector<std::string> words);

}  // namespace pqvp
