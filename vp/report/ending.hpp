#pragma once

#include <memory>
#include <optional>
#include <string>

#include "vp/platform/platform.hpp"

namespace pqvp {

inline constexpr int kStatusLeak = 121;
inline constexpr int kStatusMismatch = 122;
inline constexpr int kStatusFault = 123;
inline constexpr int kStatusLimit = 124;
inline constexpr int kStatusBadInput = 125;
inline constexpr int kStatusInterrupted = 130;

struct CheckReports;

// How a run ended.
struct Ending {
  std::string stop;  // The value of `stop` in the stats.
  int status = 0;
  std::string message;  // Empty if the firmware exited.
  std::optional<Mismatch::Origin> origin;
  std::shared_ptr<const CheckReports> checks;  // Null if no check was asked for.
};

Ending ending_by_exit(u32 code);
// For a trap whose handler has not yet run.
Ending explain_trap(const core::Trap& trap, Platform& platform, const PlatformConfig& config,
                    const Firmware& image);
// Works out why the platform has halted, and what to tell the user.
Ending explain_ending(Platform& platform, const PlatformConfig& config, const Firmware& image);

}  // namespace pqvp
