#include "models/core/profile/profiler.hpp"
#include "vp/tasks/tasks.hpp"
#include "vp/tools/profile/reports.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

class ProfileWriter final : public Tool {
 public:
  explicit ProfileWriter(const ToolContext& context) : context_(context) {
    if (const auto& path = context.options.profile) {
      callgrind_ = &context.files.add_output("--profile", *path);
    }
    if (const auto& path = context.options.flame_graph) {
      flame_graph_ = &context.files.add_output("--flame-graph", *path);
    }
    const auto starts_function = [starts = context.image.function_starts()](u32 address) {
      return starts.contains(address);
    };
    context.platform.core().start_profile({context.platform.hart().state().pc, starts_function});
    Tasks* const tasks = context.platform.tasks();
    if (tasks == nullptr) return;
    tasks->on_entry = [this](u32 entry) {
      profiler().profile().begin_task(entry, profiler().now());
    };
    tasks->on_end.emplace_back(
        [this](std::size_t task) { profiler().profile().end_task(task, profiler().now()); });
  }

  void follow_tasks() override {
    profiler().profile().switch_task(context_.platform.tasks()->running(), profiler().now());
  }

  void finish(Ending& /*ending*/) override {
    const core::Profile& profile = context_.platform.core().take_profile();
    const Firmware& image = context_.image;
    TaskLabels tasks;
    for (const auto& [number, task] : profile.tasks()) {
      tasks[task.root] = "task " + context_.platform.tasks()->name_of(number);
    }
    if (!context_.options.quiet) context_.console.report(format_top_table(profile, image, tasks));
    if (callgrind_ != nullptr) callgrind_->append(format_callgrind(profile, image, tasks));
    if (flame_graph_ != nullptr) flame_graph_->append(format_flame_graph(profile, image, tasks));
  }

 private:
  core::Profiler& profiler() const { return *context_.platform.core().hart().context().profiler; }

  ToolContext context_;
  OutputFile* callgrind_ = nullptr;
  OutputFile* flame_graph_ = nullptr;
};

}  // namespace

std::unique_ptr<Tool> make_profiler(const ToolContext& context) {
  if (!context.options.profile && !context.options.flame_graph) return nullptr;
  return std::make_unique<ProfileWriter>(context);
}

}  // namespace pqvp
