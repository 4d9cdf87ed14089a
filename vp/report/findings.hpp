#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/common/memory.hpp"

namespace pqvp {

// A function on a call stack, and where in it.
struct StackFrame {
  // How it led to the frame before it.
  enum class Via : u8 { None, Inlining, Call, TailCall, Exception, Interrupt };

  Via via = Via::None;
  u32 address = 0;
  std::string function;  // These two are empty if the image cannot tell.
  std::string file;
  u32 line = 0;
};

struct StackTrace {
  std::vector<StackFrame> frames;  // From the innermost out.
  bool is_truncated = false;
};

// Where secret or uninitialised bits have come from.
struct Source {
  enum class Kind : u8 { Unknown, Mark, Stack, Heap, Variable, Ram };

  Kind kind = Kind::Unknown;
  std::string symbol;  // That of a variable.
  StackTrace stack;    // Of the mark, or of what made the frame or the block.
};

// One way in which the firmware came to a finding.
struct CallPath {
  StackTrace stack;
  std::vector<Source> origins;
  std::string entry;  // The suppression that would accept it, as TOML.
  u64 count = 0;
};

// Why a suppression accepts a finding.
struct Acceptance {
  std::string reason;
  std::string place;  // The entry's file and line.
};

// What any check says of a finding, besides its place.
struct Trail {
  std::vector<CallPath> paths;  // There is at least one.
  bool has_more_paths = false;
  std::vector<Source> origins;  // Those of all the paths.
  std::optional<Acceptance> acceptance;
};

// The findings of one check.
template <class Finding>
struct Places {
  std::vector<Finding> findings;
  bool is_truncated = false;
  std::vector<Finding> accepted;
  bool has_more_accepted = false;
};

// A place where a secret, or uninitialised memory, decided something.
struct Leak {
  std::string kind;
  u32 address = 0;
  std::string function;  // These two are empty if the image cannot tell.
  std::string file;
  u32 line = 0;
  std::string location;  // As it is shown, with the calls that were inlined.
  u64 count = 0;
  Trail trail;
};

struct LeakReport {
  u64 secret_bytes = 0;
  Places<Leak> places;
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
  Trail trail;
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
  Places<Residue> places;
  std::vector<WipedRegion> regions;
};

// What the checks on shadow memory have found. Each is empty unless it was asked for.
struct CheckReports {
  std::optional<LeakReport> leaks;
  std::optional<WipingReport> wiping;
  std::optional<Places<Leak>> uninitialised;
};

}  // namespace pqvp
