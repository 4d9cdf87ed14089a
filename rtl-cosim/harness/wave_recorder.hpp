#pragma once

#include <optional>

#include "rtl-cosim/harness/options.hpp"
#include "rtl-cosim/plugin/abi.hpp"

namespace pqvp {

// Places a block's clock cycles on the platform's time axis, and records those in the window.
class WaveRecorder {
 public:
  WaveRecorder(const plugin::Api& api, plugin::Instance& instance, const WaveWindow& window,
               const WaveFile& file);

  void before_edge();
  void after_edge();
  // Call this when a failed check has ended a cycle before its clock edge.
  void cut_short();
  // Returns why the file is not complete, if it was begun and is not.
  std::optional<std::string> close();

 private:
  void record(u64 time);

  const plugin::Api& api_;
  plugin::Instance& instance_;
  const WaveWindow& window_;
  const WaveFile& file_;
  std::filesystem::path path_;
  u64 next_cycle_ = 0;
  std::optional<u64> edge_time_;  // Set if the current cycle is recorded.
  bool in_cycle_ = false;
  bool is_open_ = false;
  const char* failure_ = nullptr;
};

}  // namespace pqvp
