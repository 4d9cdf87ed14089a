#pragma once

#include "models/common/settings.hpp"

namespace pqvp {

// The setting of each coprocessor for the time that an instruction takes to reach it and return.
inline SettingSpec offload_cycles_spec() {
  return {"offload_cycles",
          Unit::Cycles,
          0,
          0,
          1000,
          "Extra cycles for each accepted instruction; the RTL has 0"};
}

// A program that writes a model's settings out by itself may leave the latencies out.
inline u32 latency_in(const Settings& settings, const SettingSpec& spec) {
  const auto found = settings.find(spec.key);
  return static_cast<u32>(found == settings.end() ? spec.initial : found->second);
}

}  // namespace pqvp
