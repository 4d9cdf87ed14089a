#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

enum class Check : u8 { Leaks, Wiping, Uninitialised };
inline constexpr std::string_view kCheckNames[] = {"leaks", "wiping", "uninitialised"};

// An entry of a file for --suppressions.
struct Suppression {
  std::string place;           // Its file and line.
  std::optional<Check> check;  // Empty for all of them.
  // Patterns, of which an empty one fits anything.
  std::string kind;
  std::string function;
  std::string file;
  std::string caller;
  std::string reason;
};

// Throws InputError, which names the file and the line.
std::vector<Suppression> read_suppressions(const std::filesystem::path& path);

}  // namespace pqvp
