#include <fmt/format.h>

#include "vp/config/memory_map.hpp"
#include "vp/tools/leaks/core_rules.hpp"

namespace pqvp {
namespace {

class LeakChecker final : public Tool {
 public:
  explicit LeakChecker(const ToolContext& context)
      : context_(context),
        shadow_(memory_map(context.config), ram_of(context.config).base),
        findings_(context),
        core_(context, shadow_, findings_) {
    context.platform.core().hart().attach(core_);
    context.platform.core().attach(core_.quick_rules());
    context.platform.memory().on_write = std::bind_front(&leaks::CoreRules::host_wrote, &core_);
  }

  void finish(Ending& ending) override {
    const std::size_t places = findings_.places().size();
    ending.leaks = {core_.bytes_marked_secret(), findings_.places(), findings_.has_left_some_out()};
    if (core_.bytes_marked_secret() == 0) {
      context_.console.warn(
          "the firmware marked nothing as secret, so --check-leaks shows nothing");
    }
    if (places == 0 || ending.stop != "exit") return;
    ending.message =
        fmt::format("secrets leak in {}{} place{}", findings_.has_left_some_out() ? "over " : "",
                    places, places == 1 ? "" : "s");
    if (ending.status != 0) {
      ending.message += fmt::format(", and the firmware exited with {}", ending.status);
    }
    ending.stop = "leak";
    ending.status = kStatusLeak;
  }

 private:
  ToolContext context_;
  leaks::ShadowMemory shadow_;
  leaks::Findings findings_;
  leaks::CoreRules core_;
};

}  // namespace

std::unique_ptr<Tool> make_leak_checker(const ToolContext& context) {
  return context.options.check_leaks ? std::make_unique<LeakChecker>(context) : nullptr;
}

}  // namespace pqvp
