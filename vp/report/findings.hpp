#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/common/memory.hpp"

namespace pqvp {

// A place where --check-leaks saw a secret decide something.
struct Leak {
  std::string kind;
  u32 address = 0;
  std::string function;  // These two are empty if the image cannot tell.
  std::string file;
  u32 line = 0;
  std::string location;  // As it is shown, with the calls that were inlined.
  u64 count = 0;
};

struct LeakReport {
  u64 secret_bytes = 0;
  std::vector<Leak> findings;
  bool is_truncated = false;
};

// Secret bits that one function had left in one place when a region ended.
struct Residue {
  std::string region;
  std::string block;   // Empty for the stack.
  std::string state;   // The part of the block.
  AddressRange range;  // From its first byte to its last. Empty unless it is in a memory.
  u32 sp = 0;
  u64 bits = 0;
  // The function's instruction that wrote the most of them.
  u32 address = 0;
  std::string function;
  std::string file;
  u32 line = 0;
  std::string location;
  u64 count = 0;  // At how many ends it was there. The other fields are of the first.
};

// Adjacent bytes that each hold a secret bit.
struct SecretRange {
  AddressRange range;
  std::string_view area;  // "stack", "static", "heap" or "other".
  std::string symbol;     // Empty if no variable is there.
};

struct WipedRegion {
  std::string name;
  u64 ends = 0;
  std::vector<SecretRange> secrets;  // What held a secret at any of its ends.
  bool is_truncated = false;
};

struct WipingReport {
  u64 secret_bytes = 0;
  std::vector<Residue> findings;
  bool is_truncated = false;
  std::vector<WipedRegion> regions;
};

// What the checks on shadow memory have found. Each is empty unless it was asked for.
struct CheckReports {
  std::optional<LeakReport> leaks;
  std::optional<WipingReport> wiping;
};

}  // namespace pqvp
