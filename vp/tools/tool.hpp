#pragma once

#include <memory>
#include <vector>

#include "vp/report/ending.hpp"

namespace pqvp {

namespace cost {
struct Chip;
}

class UartHost;

// What a tool works with. All of it outlives the tool.
struct ToolContext {
  const Options& options;
  const PlatformConfig& config;
  const Firmware& image;
  Platform& platform;
  Console& console;
  RunFiles& files;
  UartHost& uarts;
  const cost::Chip& chip;
};

// Observes a run without changing any cycle count: a debugger, a trace or a check.
class Tool {
 public:
  virtual ~Tool() = default;

  // Called once the firmware is loaded, before its first instruction.
  virtual void start() {}
  // Called when a region has begun or ended.
  virtual void follow_regions() {}
  // Called when another task runs. Platform::regions() is then that task's.
  virtual void follow_tasks() {}
  // Called at least once a quantum, and at each cycle given to Core::pause_at.
  virtual void poll() {}
  // Called once the run has ended and its regions are closed.
  virtual void finish(Ending& /*ending*/) {}
};

// Each returns null unless the options ask for that tool, and may throw InputError.
std::unique_ptr<Tool> make_coverage(const ToolContext& context);
std::unique_ptr<Tool> make_debugger(const ToolContext& context);
std::unique_ptr<Tool> make_leak_checker(const ToolContext& context);
std::unique_ptr<Tool> make_profiler(const ToolContext& context);
std::unique_ptr<Tool> make_script_server(const ToolContext& context);
std::unique_ptr<Tool> make_signature(const ToolContext& context);
std::unique_ptr<Tool> make_timeline(const ToolContext& context);
std::unique_ptr<Tool> make_tracer(const ToolContext& context);

// Makes all the tools that the options ask for, and hooks them into the platform.
std::vector<std::unique_ptr<Tool>> make_tools(const ToolContext& context);

}  // namespace pqvp
