#include "vp/tools/tool.hpp"

namespace pqvp {

std::vector<std::unique_ptr<Tool>> make_tools(const ToolContext& context) {
  std::vector<std::unique_ptr<Tool>> tools;
  // The debugger comes last, so that it opens its port only if no other tool has thrown, and sees
  // each instruction before the others do.
  for (const auto make : {make_tracer, make_timeline, make_profiler, make_coverage, make_signature,
                          make_leak_checker, make_script_server, make_debugger}) {
    std::unique_ptr<Tool> tool = make(context);
    if (!tool) continue;
    context.platform.on_start.emplace_back([tool = tool.get()] { tool->start(); });
    context.platform.on_regions.emplace_back([tool = tool.get()] { tool->follow_regions(); });
    context.platform.on_task_switch.emplace_back([tool = tool.get()] { tool->follow_tasks(); });
    tools.push_back(std::move(tool));
  }
  return tools;
}

}  // namespace pqvp
