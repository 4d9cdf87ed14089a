#include <fmt/format.h>

#include "vp/loader/source_lines.hpp"
#include "vp/tools/profile/reports.hpp"

namespace pqvp {
namespace {

// Each name gets a number, so that none can be mistaken for the format's own syntax.
class Names {
 public:
  std::string operator()(const std::string& name) {
    const auto [entry, is_new] = numbers_.try_emplace(name, numbers_.size() + 1);
    if (!is_new) return fmt::format("({})", entry->second);
    return fmt::format("({}) {}", entry->second, name.empty() ? "???" : name);
  }

 private:
  std::map<std::string, std::size_t> numbers_;
};

class Writer {
 public:
  Writer(const core::Profile& profile, const Firmware& image)
      : profile_(profile), image_(image), lines_(image) {}

  std::string write(const TaskLabels& tasks) {
    text_ = fmt::format(
        "# callgrind format\nversion: 1\ncreator: pqvp\ncmd: {}\npositions: instr line\n"
        "events: Cycles Instructions Stalls Misses{}\nsummary: {}\n",
        image_.name(), has_fetch_misses(profile_) ? " FetchMisses" : "",
        format_cost(profile_.paths().front().calls.cost));
    const std::map<u32, core::Cost> costs(profile_.by_address().begin(),
                                          profile_.by_address().end());
    for (const auto& [pc, cost] : costs) write_instruction(pc, cost);
    for (const auto& [number, task] : profile_.tasks()) write_task(tasks.at(task.root), task);
    return std::move(text_);
  }

 private:
  std::string format_cost(const core::Cost& cost) const {
    return fmt::format("{} {} {} {}{}", cost.cycles, cost.instructions, cost.stall_cycles(),
                       cost.misses,
                       has_fetch_misses(profile_) ? fmt::format(" {}", cost.fetch_misses) : "");
  }

  void write_instruction(u32 pc, const core::Cost& cost) {
    const Function function = function_or_unknown(image_, pc);
    if (function != function_) {
      function_ = function;
      file_ = lines_.at(function.address).file;
      text_ += fmt::format("\nfl={}\nfn={}\n", files_(file_), functions_(function.name));
    }
    const SourceLine line = lines_.at(pc);
    if (line.file != file_) text_ += fmt::format("fi={}\n", files_(line.file));
    file_ = line.file;
    text_ += fmt::format("{:#x} {} {}\n", pc, line.number, format_cost(cost));

    const auto& arcs = profile_.arcs();
    for (auto arc = arcs.lower_bound({pc, 0}); arc != arcs.end() && arc->first.first == pc; ++arc) {
      write_calls(pc, line.number, arc->first.second, arc->second);
    }
  }

  void write_calls(u32 pc, u32 line, u32 target, const core::Profile::Calls& calls) {
    if (calls.count == 0) return;
    const Function callee = function_or_unknown(image_, target);
    text_ +=
        fmt::format("cfi={}\ncfn={}\ncalls={} {:#x} {}\n{:#x} {} {}\n",
                    files_(lines_.at(callee.address).file), functions_(callee.name), calls.count,
                    target, lines_.at(target).number, pc, line, format_cost(calls.cost));
  }

  // A task is a function without code, which calls the one that the task begins in.
  void write_task(const std::string& label, const core::Profile::Task& task) {
    if (task.entries.empty()) return;
    text_ += fmt::format("\nfl={}\nfn={}\n", files_(""), functions_(label));
    for (const u32 path : task.entries)
      write_calls(0, 0, profile_.paths()[path].entry, profile_.paths()[path].calls);
  }

  const core::Profile& profile_;
  const Firmware& image_;
  SourceLines lines_;
  Names files_;
  Names functions_;
  Function function_;
  std::string file_;
  std::string text_;
};

}  // namespace

std::string format_callgrind(const core::Profile& profile, const Firmware& image,
                             const TaskLabels& tasks) {
  return Writer(profile, image).write(tasks);
}

}  // namespace pqvp
