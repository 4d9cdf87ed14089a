#include <fmt/ranges.h>

#include "vp/config/memory_map.hpp"
#include "vp/tools/leaks/wiping_check.hpp"

namespace pqvp {
namespace {

std::string count_places(const auto& report) {
  const std::size_t places = report.findings.size();
  return fmt::format("{}{} place{}", report.is_truncated ? "over " : "", places,
                     places == 1 ? "" : "s");
}

void fail_for_findings(const CheckReports& checks, Ending& ending) {
  std::vector<std::string> reasons;
  if (checks.leaks && !checks.leaks->findings.empty()) {
    reasons.push_back("secrets leak in " + count_places(*checks.leaks));
  }
  if (checks.wiping && !checks.wiping->findings.empty()) {
    reasons.push_back("secrets are left unwiped in " + count_places(*checks.wiping));
  }
  if (reasons.empty() || ending.stop != "exit") return;
  if (ending.status != 0) {
    reasons.push_back(fmt::format("the firmware exited with {}", ending.status));
  }
  ending.message = fmt::format("{}", fmt::join(reasons, ", and "));
  ending.stop = "leak";
  ending.status = kStatusLeak;
}

// Follows secrets, for --check-leaks and --check-wiping.
class LeakChecker final : public Tool {
 public:
  explicit LeakChecker(const ToolContext& context)
      : context_(context),
        shadow_(memory_map(context.config), ram_of(context.config).base),
        findings_(context),
        core_(context, shadow_, findings_) {
    if (!context.options.wiped_regions.empty()) wiping_.emplace(context, shadow_, core_);
    context.platform.core().hart().attach(core_);
    context.platform.core().attach(core_.quick_rules());
    context.platform.memory().on_write = std::bind_front(&leaks::CoreRules::host_wrote, &core_);
  }

  void follow_regions() override {
    if (wiping_) wiping_->follow_regions();
  }

  void finish(Ending& ending) override {
    CheckReports checks;
    const u64 secret_bytes = core_.bytes_marked_secret();
    const auto warn_if_idle = [&](std::string_view option) {
      if (secret_bytes != 0) return;
      context_.console.warn(
          fmt::format("the firmware marked nothing as secret, so {} shows nothing", option));
    };
    if (context_.options.check_leaks) {
      checks.leaks = {secret_bytes, findings_.places(), findings_.has_left_some_out()};
      warn_if_idle("--check-leaks");
    }
    if (wiping_) {
      checks.wiping = wiping_->finish();
      warn_if_idle("--check-wiping");
    }
    ending.checks = std::make_shared<CheckReports>(checks);
    fail_for_findings(checks, ending);
    // A region that went unchecked must not look like a pass.
    if (checks.wiping && ending.status == 0 &&
        std::ranges::count(checks.wiping->regions, u64{0}, &WipedRegion::ends) != 0) {
      ending.status = kStatusBadInput;
    }
  }

 private:
  ToolContext context_;
  leaks::ShadowMemory shadow_;
  leaks::Findings findings_;
  leaks::CoreRules core_;
  std::optional<leaks::WipingCheck> wiping_;
};

}  // namespace

std::unique_ptr<Tool> make_leak_checker(const ToolContext& context) {
  const bool is_wanted = context.options.check_leaks || !context.options.wiped_regions.empty();
  return is_wanted ? std::make_unique<LeakChecker>(context) : nullptr;
}

}  // namespace pqvp
