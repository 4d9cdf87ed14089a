#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pqvp {

using Command = std::vector<std::string>;

struct ToolResult {
  bool succeeded = false;
  std::string output;  // Standard output and standard error together.
};

// Where PATH has that program.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Runs a program in `folder`, without a shell. Throws InputError if it cannot start.
ToolResult run_tool(const Command& command, const std::filesystem::path& folder = ".");

}  // namespace pqvp
