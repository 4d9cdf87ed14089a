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
  }

  void finish(Ending& /*ending*/) override {
    const core::Profile& profile = context_.platform.core().take_profile();
    if (!context_.options.quiet) context_.console.report(format_top_table(profile, context_.image));
    if (callgrind_ != nullptr) callgrind_->append(format_callgrind(profile, context_.image));
    if (flame_graph_ != nullptr) flame_graph_->append(format_flame_graph(profile, context_.image));
  }

 private:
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
