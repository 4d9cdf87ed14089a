#pragma once

#include <optional>

#include "rtl-cosim/options.hpp"
#include "rtl-cosim/plugin/abi.hpp"
#include "rtl-cosim/wave_file.hpp"

namespace pqvp {

// Places a block's clock cycles on the platform's time axis, and records those in the window. The
// file appears when this is destroyed, which is however the run ends.
class WaveRecorder {
 public:
  // Throws InputError if the file cannot be written.
  WaveRecorder(const plugin::Api& api, plugin::Instance& instance, const WaveWindow& window,
               const std::filesystem::path& file);
  WaveRecorder(const WaveRecorder&) = delete;
  WaveRecorder& operator=(const WaveRecorder&) = delete;
  ~WaveRecorder();

  void before_edge();
  void after_edge();
  // A failed check has left a cycle without its edge.
  void cut_short();

 private:
  void record(u64 time);
  void close();

  const plugin::Api& api_;
  plugin::Instance& instance_;
  const WaveWindow& window_;
  WaveFile file_;
  u64 next_cycle_ = 0;
  std::optional<u64> edge_time_;  // If the current cycle is recorded.
  bool in_cycle_ = false;
  bool is_open_ = false;
  const char* failure_ = nullptr;
};

}  // namespace pqvp
