#include "vp/tools/profile/reports.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

class ProfileWriter final : public Tool {
 public:
  explicit ProfileWriter(const Workbench& bench) : bench_(bench) {
    if (const auto& path = bench.options.profile) {
      callgrind_ = &bench.files.add_output("--profile", *path);
    }
    if (const auto& path = bench.options.flame_graph) {
      flame_graph_ = &bench.files.add_output("--flame-graph", *path);
    }
    const auto starts_function = [starts = bench.image.function_starts()](u32 address) {
      return starts.contains(address);
    };
    bench.platform.core().start_profile({bench.image.entry(), starts_function});
  }

  void finish(Ending& /*ending*/) override {
    const core::Profile& profile = bench_.platform.core().take_profile();
    if (!bench_.options.quiet) bench_.console.report(format_top_table(profile, bench_.image));
    if (callgrind_ != nullptr) callgrind_->append(format_callgrind(profile, bench_.image));
    if (flame_graph_ != nullptr) flame_graph_->append(format_flame_graph(profile, bench_.image));
  }

 private:
  Workbench bench_;
  OutputFile* callgrind_ = nullptr;
  OutputFile* flame_graph_ = nullptr;
};

}  // namespace

std::unique_ptr<Tool> make_profiler(const Workbench& bench) {
  if (!bench.options.profile && !bench.options.flame_graph) return nullptr;
  return std::make_unique<ProfileWriter>(bench);
}

}  // namespace pqvp
