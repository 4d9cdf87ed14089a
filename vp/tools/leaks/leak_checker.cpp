#include <fmt/ranges.h>

#include "vp/text/text.hpp"
#include "vp/tools/leaks/wiping_check.hpp"

namespace pqvp {
namespace {

std::string count_places(std::size_t places, bool has_more) {
  return fmt::format("{}{} place{}", has_more ? "over " : "", places, places == 1 ? "" : "s");
}

// Calls `visit` with the places of each check that has run, and with what it means to have some.
void for_each_check(const CheckReports& checks, auto&& visit) {
  if (checks.leaks) visit(checks.leaks->places, "secrets leak");
  if (checks.wiping) visit(checks.wiping->places, "secrets are left unwiped");
  if (checks.uninitialised) visit(*checks.uninitialised, "uninitialised memory is used");
}

void fail_for_findings(const CheckReports& checks, Ending& ending) {
  std::vector<std::string> reasons;
  for_each_check(checks, [&](const auto& places, std::string_view meaning) {
    if (places.findings.empty()) return;
    reasons.push_back(fmt::format("{} in {}", meaning,
                                  count_places(places.findings.size(), places.is_truncated)));
  });
  if (reasons.empty() || ending.stop != "exit") return;
  const bool is_of_secrets =
      reasons.size() > 1 || !checks.uninitialised || checks.uninitialised->findings.empty();
  if (ending.status != 0) {
    reasons.push_back(fmt::format("the firmware exited with {}", ending.status));
  }
  ending.message = fmt::format("{}", fmt::join(reasons, ", and "));
  ending.stop = is_of_secrets ? "leak" : "uninitialised";
  ending.status = kStatusLeak;
}

// Someone who has given no file of suppressions gets only the first entry, as an example.
void show_entries(const CheckReports& checks, const Options& options, Console& console) {
  std::vector<std::string> entries;
  for_each_check(checks, [&](const auto& places, std::string_view /*meaning*/) {
    for (const auto& finding : places.findings) {
      for (const CallPath& path : finding.trail.paths) {
        if (std::ranges::count(entries, path.entry) == 0) entries.push_back(path.entry);
      }
    }
  });
  if (entries.empty()) return;
  if (options.suppressions.empty()) entries.resize(1);
  const std::string text = fmt::format("{}", fmt::join(entries, "\n"));
  console.report(
      fmt::format("pqvp: to accept {}, give a reason in {}, in a file for --suppressions:\n  {}\n",
                  options.suppressions.empty() ? "the first finding" : "a finding",
                  entries.size() == 1 ? "this entry" : "its entry",
                  replaced(replaced(std::string(trim(text)), "\n", "\n  "), "\n  \n", "\n\n")));
}

void show_accepted(const CheckReports& checks, Console& console) {
  for_each_check(checks, [&](const auto& places, std::string_view meaning) {
    if (places.accepted.empty()) return;
    console.report(fmt::format("pqvp: suppressions accept that {} in {}\n", meaning,
                               count_places(places.accepted.size(), places.has_more_accepted)));
  });
}

// The checks on shadow memory: --check-leaks, --check-wiping and --check-uninitialised.
class LeakChecker final : public Tool {
 public:
  explicit LeakChecker(const ToolContext& context)
      : context_(context),
        suppressions_(context),
        quick_(context),
        traces_(context.image, quick_.calls),
        flow_(context.platform.core().hart(), quick_) {
    const leaks::Witnesses witnesses{quick_.calls, traces_, suppressions_};
    // The observer that is attached last is the first to see each instruction.
    core::Hart& hart = context.platform.core().hart();
    if (quick_.uninitialised) {
      hart.attach(*quick_.fresh);
      hart.attach(uninitialised_.emplace(context, quick_, *quick_.uninitialised, witnesses));
    }
    if (quick_.secrets) hart.attach(secrets_.emplace(context, quick_, *quick_.secrets, witnesses));
    hart.attach(flow_);
    if (quick_.writers) wiping_.emplace(context, quick_, *secrets_, flow_, witnesses);
    context.platform.core().attach(quick_);
    context.platform.memory().on_write = [this](u32 address, u32 size) {
      if (secrets_) secrets_->host_wrote(address, size);
      if (uninitialised_) uninitialised_->host_wrote(address, size);
    };
  }

  void follow_regions() override {
    if (wiping_) wiping_->follow_regions();
  }
  void follow_tasks() override {
    if (wiping_) wiping_->follow_tasks();
  }

  void finish(Ending& ending) override {
    const CheckReports checks = collect_reports();
    ending.checks = std::make_shared<CheckReports>(checks);
    if (!context_.options.quiet) {
      show_entries(checks, context_.options, context_.console);
      show_accepted(checks, context_.console);
    }
    fail_for_findings(checks, ending);
    // A region that went unchecked must not look like a pass.
    if (checks.wiping && ending.status == 0 &&
        std::ranges::count(checks.wiping->regions, u64{0}, &WipedRegion::ends) != 0) {
      ending.status = kStatusBadInput;
    }
  }

 private:
  // Also warns of the checks and the suppressions that had nothing to do.
  CheckReports collect_reports() const {
    CheckReports checks;
    std::set<Check> have_run;
    const auto warn_if_idle = [this](std::string_view option) {
      if (secrets_->bytes_marked_secret() != 0) return;
      context_.console.warn(
          fmt::format("the firmware marked nothing as secret, so {} shows nothing", option));
    };
    if (context_.options.check_leaks) {
      checks.leaks = {secrets_->bytes_marked_secret(), secrets_->findings()};
      have_run.insert(Check::Leaks);
      warn_if_idle("--check-leaks");
    }
    if (wiping_) {
      checks.wiping = wiping_->finish();
      have_run.insert(Check::Wiping);
      warn_if_idle("--check-wiping");
    }
    if (uninitialised_) {
      checks.uninitialised = uninitialised_->findings();
      have_run.insert(Check::Uninitialised);
    }
    suppressions_.warn_of_unused(have_run, context_.console);
    return checks;
  }

  ToolContext context_;
  leaks::Suppressions suppressions_;
  leaks::QuickRules quick_;
  leaks::StackTraces traces_;
  leaks::FlowRules flow_;
  std::optional<leaks::CoreRules> secrets_;
  std::optional<leaks::CoreRules> uninitialised_;
  std::optional<leaks::WipingCheck> wiping_;
};

}  // namespace

std::unique_ptr<Tool> make_leak_checker(const ToolContext& context) {
  const Options& options = context.options;
  if (options.check_leaks || options.check_uninitialised || !options.wiped_regions.empty()) {
    return std::make_unique<LeakChecker>(context);
  }
  if (options.suppressions.empty()) return nullptr;
  throw InputError(
      "--suppressions needs a check; add --check-leaks, --check-wiping or --check-uninitialised");
}

}  // namespace pqvp
