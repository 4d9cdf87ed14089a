#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vp/platform/platform.hpp"

namespace pqvp {

inline constexpr int kStatusLeak = 121;
inline constexpr int kStatusMismatch = 122;
inline constexpr int kStatusFault = 123;
inline constexpr int kStatusLimit = 124;
inline constexpr int kStatusBadInput = 125;
inline constexpr int kStatusInterrupted = 130;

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

// How a run ended.
struct Ending {
  std::string stop;  // The value of `stop` in the stats.
  int status = 0;
  std::string message;  // Empty if the firmware exited.
  std::optional<LeakReport> leaks;
  std::optional<Mismatch::Origin> origin;
};

// Works out why the platform has halted, and what to tell the user.
Ending explain_ending(Platform& platform, const PlatformConfig& config, const Firmware& image);

}  // namespace pqvp
