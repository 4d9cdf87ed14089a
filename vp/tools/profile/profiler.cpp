#include "vp/report/output_file.hpp"
#include "vp/tools/profile/reports.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

class ProfileWriter final : public Tool {
 public:
  explicit ProfileWriter(const Workbench& bench) : bench_(bench) {
    if (bench.options.profile) callgrind_.emplace(*bench.options.profile);
    if (bench.options.flame_graph) flame_graph_.emplace(*bench.options.flame_graph);
    const auto starts_function = [starts = bench.image.function_starts()](u32 address) {
      return starts.contains(address);
    };
    bench.platform.core().start_profile({bench.image.entry(), starts_function});
  }

  void finish(Ending& /*ending*/) override {
    const core::Profile& profile = bench_.platform.core().take_profile();
    if (!bench_.options.quiet) bench_.console.report(format_top_table(profile, bench_.image));
    if (callgrind_) callgrind_->write(format_callgrind(profile, bench_.image));
    if (flame_graph_) flame_graph_->write(format_flame_graph(profile, bench_.image));
  }

 private:
  Workbench bench_;
  std::optional<OutputFile> callgrind_;
  std::optional<OutputFile> flame_graph_;
};

}  // namespace

std::unique_ptr<Tool> make_profiler(const Workbench& bench) {
  if (!bench.options.profile && !bench.options.flame_graph) return nullptr;
  return std::make_unique<ProfileWriter>(bench);
}

}  // namespace pqvp
