#pragma once

#include <memory>
#include <vector>

#include "vp/report/ending.hpp"

namespace pqvp {

// What a tool works with. All of it outlives the tool.
struct Workbench {
  const Options& options;
  const PlatformConfig& config;
  const ElfImage& image;
  Platform& platform;
  Console& console;
  RunFiles& files;
};

// Something that looks on during a run and changes no cycle count: a debugger, a trace or a check.
class Tool {
 public:
  virtual ~Tool() = default;

  // The firmware is loaded, and its first instruction is next.
  virtual void start() {}
  // A region has begun or ended.
  virtual void follow_regions() {}
  // At least once a quantum, and at each cycle given to Core::pause_at.
  virtual void attend() {}
  // The run has ended, and its regions are closed.
  virtual void finish(Ending& /*ending*/) {}
};

// Each is null unless the options ask for it, and throws InputError.
std::unique_ptr<Tool> make_debugger(const Workbench& bench);
std::unique_ptr<Tool> make_leak_checker(const Workbench& bench);
std::unique_ptr<Tool> make_profiler(const Workbench& bench);
std::unique_ptr<Tool> make_timeline(const Workbench& bench);
std::unique_ptr<Tool> make_tracer(const Workbench& bench);

// All that the options ask for, hooked into the platform.
std::vector<std::unique_ptr<Tool>> make_tools(const Workbench& bench);

}  // namespace pqvp
