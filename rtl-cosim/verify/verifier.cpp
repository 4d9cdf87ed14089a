#include "rtl-cosim/verify/verifier.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <numeric>

namespace pqvp::verify {
namespace {

using Clock = std::chrono::steady_clock;

enum Purpose : u8 { kStimulus, kMemory, kStalls };
// Without a step, all later stalls fall elsewhere, so a shorter sequence gets a few tries.
constexpr u32 kStallSeedsForShrinking = 3;
// An instruction may fail because of those that are offered behind it.
constexpr std::size_t kStepsPastFailure = 10;

// The message without any word that has a digit, so that it is the same for other values.
std::string kind_of(const Failure& failure) {
  std::string kind;
  std::string word;
  for (const char letter : failure.message + " ") {
    word += letter;
    if (letter != ' ') continue;
    if (word.find_first_of("0123456789") == std::string::npos) kind += word;
    word.clear();
  }
  return kind;
}

void add_up(Report& report, const Progress& progress) {
  ++report.episodes;
  report.steps += progress.steps;
  report.cycles += progress.cycles;
  report.compared += progress.compared;
  report.coverage.merge(progress.coverage);
}

}  // namespace

Verifier::Verifier(Subject subject, u32 seed, std::function<bool()> is_interrupted)
    : subject_(std::move(subject)),
      seed_(seed),
      is_interrupted_(std::move(is_interrupted)),
      ports_("", subject_.plugin, subject_.options),
      bench_(subject_.type != nullptr ? make_block_bench(subject_) : make_core_bench(subject_)) {}

u32 Verifier::seed_for(u32 episode, u32 purpose) const {
  std::array<u32, 1> seed{};
  std::seed_seq{seed_, episode, purpose}.generate(seed.begin(), seed.end());
  return seed.front();
}

Drive Verifier::drive_of(u32 episode) const {
  return static_cast<Drive>(episode % (static_cast<u32>(wildest_drive()) + 1));
}

Sequence Verifier::write_episode(u32 episode) const {
  Sequence sequence{.dice = Dice(seed_for(episode, kStimulus)),
                    .number = episode,
                    .is_calm = drive_of(episode) == Drive::Calm && subject_.options.compares_cycles,
                    .settings = subject_.settings,
                    .chosen = subject_.chosen,
                    .rtl_has_port = [this](std::string_view name) {
                      return ports_.has_port(name) ||
                             ports_.group(subject_.options.prefix.value_or("")).has(name);
                    }};
  bench_->write_stimulus(sequence);
  if (sequence.steps.empty()) throw InputError(ports_.block() + ": its stimulus writes no steps");
  return sequence;
}

std::optional<Failure> Verifier::attempt(const Sequence& sequence, const Selection& selection,
                                         Progress& progress, bool logs, WaveFile* waves) {
  Failure failure{.episode_steps = sequence.steps.size()};
  Trial trial{sequence, selection.steps, selection.drive, seed_for(selection.episode, kMemory),
              subject_.options};
  trial.poll = [this] {
    if ((is_interrupted_ && is_interrupted_()) || Clock::now() > deadline_) throw Abandoned();
  };
  trial.log = logs ? &failure.log : nullptr;
  if (selection.drive != Drive::Calm) {
    trial.options.stall_seed = seed_for(selection.episode, kStalls + selection.stall_seed);
    trial.options.compares_cycles = false;
  }
  const WaveWindow window{&progress.cycles};
  trial.options.wave_window = waves != nullptr ? &window : nullptr;
  trial.options.wave_file = waves;
  try {
    trial.poll();
    bench_->run(trial, progress);
    return std::nullopt;
  } catch (const Mismatch& mismatch) {
    failure.message = mismatch.what();
    // For a bench, the origin's pc is the number of the step.
    if (logs && mismatch.origin) failure.log.at(mismatch.origin->pc - 1) += "  <- this one";
  } catch (const InputError& error) {
    if (subject_.type == nullptr || sequence.settings == subject_.settings) throw;
    throw InputError(
        std::string(error.what()) +
        "\n  The stimulus has varied the settings; give them with --set to keep them.");
  } catch (const BusFault& fault) {
    failure.message = fmt::format("{}: an access to {:#010x} fails. {}", ports_.block(),
                                  fault.address, fault.what());
  }
  failure.selection = selection;
  failure.selection.steps.resize(
      std::min(selection.steps.size(), progress.steps + kStepsPastFailure));
  failure.settings = sequence.settings;
  return failure;
}

Report Verifier::run(u64 steps, const std::set<Drive>& drives) {
  Report report;
  try {
    for (u32 episode = 0; report.steps < steps && !report.failure; ++episode) {
      if (!drives.contains(drive_of(episode))) continue;
      const Sequence sequence = write_episode(episode);
      Selection selection{episode, drive_of(episode)};
      selection.steps.resize(std::min<u64>(sequence.steps.size(), steps - report.steps));
      std::iota(selection.steps.begin(), selection.steps.end(), 0);
      Progress progress;
      report.failure = attempt(sequence, selection, progress);
      add_up(report, progress);
    }
  } catch (const Abandoned&) {
    report.was_interrupted = true;
  }
  return report;
}

// Delta debugging: it leaves out ever shorter runs of steps.
Failure Verifier::shrink(Failure failure, std::chrono::duration<double> allowed) {
  const Sequence sequence = write_episode(failure.selection.episode);
  const std::string kind = kind_of(failure);
  const auto keep_if_it_fails = [&](Selection candidate) {
    const u32 tries = candidate.drive == Drive::Calm ? 1 : kStallSeedsForShrinking;
    for (u32 i = 0; i < tries; ++i, ++candidate.stall_seed) {
      Progress progress;
      std::optional<Failure> again = attempt(sequence, candidate, progress);
      if (!again || kind_of(*again) != kind) continue;
      failure = std::move(*again);
      return true;
    }
    return false;
  };
  const auto try_calmer_drives = [&] {
    for (Selection calmer = failure.selection; calmer.drive != Drive::Calm;) {
      calmer.drive = static_cast<Drive>(static_cast<u8>(calmer.drive) - 1);
      if (!keep_if_it_fails(calmer)) return;
    }
  };

  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed);
  try {
    keep_if_it_fails(failure.selection);
    try_calmer_drives();
    for (std::size_t length = failure.selection.steps.size() / 2 + 1; length > 0;) {
      const std::size_t before = failure.selection.steps.size();
      for (std::size_t end = before; end > 0; end -= std::min(end, length)) {
        Selection shorter = failure.selection;
        end = std::min(end, shorter.steps.size());
        const auto last = shorter.steps.begin() + static_cast<std::ptrdiff_t>(end);
        shorter.steps.erase(last - static_cast<std::ptrdiff_t>(std::min(end, length)), last);
        if (!shorter.steps.empty()) keep_if_it_fails(shorter);
      }
      if (length > 1 || failure.selection.steps.size() == before) length /= 2;
    }
    try_calmer_drives();
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the shortest so far will do.
  }
  deadline_ = Clock::time_point::max();
  return failure;
}

Report Verifier::replay(const Selection& selection, WaveFile* waves) {
  const Sequence sequence = write_episode(selection.episode);
  if (selection.drive > wildest_drive() || selection.steps.back() >= sequence.steps.size()) {
    throw InputError(
        fmt::format("--replay: episode {} has no such steps; give the block, the seed and the "
                    "settings of the run that failed",
                    selection.episode));
  }
  Report report;
  try {
    Progress progress;
    report.failure = attempt(sequence, selection, progress, true, waves);
    add_up(report, progress);
    if (report.failure) report.failure->selection = selection;
  } catch (const Abandoned&) {
    report.was_interrupted = true;
  }
  if (waves != nullptr) report.wave_failure = waves->failure;
  return report;
}

}  // namespace pqvp::verify
