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

// The cycles that a function or a call has taken in each task that has a column.
using Shares = std::vector<u64>;

class Writer {
 public:
  Writer(const core::Profile& profile, const Firmware& image, const TaskLabels& tasks)
      : profile_(profile),
        image_(image),
        tasks_(tasks),
        lines_(image),
        roots_(busiest_tasks(profile, kMaxTaskColumns)) {}

  std::string write() {
    find_shares();
    write_header();
    const std::map<u32, core::Cost> costs(profile_.by_address().begin(),
                                          profile_.by_address().end());
    for (const auto& [pc, cost] : costs) write_instruction(pc, cost);
    for (const auto& [number, task] : profile_.tasks()) write_task(task);
    return std::move(text_);
  }

 private:
  using Arc = core::Profile::Arc;
  static constexpr std::size_t kMaxTaskColumns = 32;

  // Only paths know their task, and they have no lines. So a function's share goes to its first
  // instruction, and that of its calls of another to the first such call.
  void find_shares() {
    if (roots_.empty()) return;
    std::map<Arc, Arc> by_caller;
    std::map<u32, Arc> by_target;
    for (const auto& [arc, calls] : profile_.arcs()) {
      if (calls.count == 0) continue;
      by_caller.try_emplace({function_or_unknown(image_, arc.first).address, arc.second}, arc);
      by_target.try_emplace(arc.second, arc);
    }
    std::set<u32> entries;
    for (const auto& [number, task] : profile_.tasks())
      entries.insert(task.entries.begin(), task.entries.end());
    for (std::size_t column = 0; column < roots_.size(); ++column) {
      const auto add = [&](Shares& shares, u64 cycles) {
        shares.resize(roots_.size());
        shares[column] += cycles;
      };
      for (const auto& [index, own] : own_costs_below(profile_, roots_[column])) {
        const core::Profile::Path& path = profile_.paths()[index];
        add(index == roots_[column] ? of_paths_[index] : of_addresses_[path.entry], own.cycles);
        if (index == roots_[column]) continue;
        const auto call = by_caller.find(
            {function_or_unknown(image_, profile_.paths()[path.parent].entry).address, path.entry});
        add(entries.contains(index)
                ? of_paths_[index]
                : of_arcs_[call != by_caller.end() ? call->second : by_target[path.entry]],
            path.calls.cost.cycles);
      }
    }
  }

  void write_header() {
    text_ = fmt::format(
        "# callgrind format\nversion: 1\ncreator: pqvp\ncmd: {}\npositions: instr line\n",
        image_.name());
    std::string events = has_fetch_misses(profile_) ? " FetchMisses" : "";
    Shares totals;
    for (const u32 root : roots_) {
      totals.push_back(profile_.paths()[root].calls.cost.cycles);
      events += fmt::format(" Task{}", totals.size());
      text_ += fmt::format("desc: Task{0}: Cycles in {1}\nevent: Task{0} : Cycles in {1}\n",
                           totals.size(), tasks_.at(root));
    }
    text_ += fmt::format("events: Cycles Instructions Stalls Misses{}\nsummary: {}\n", events,
                         format_cost(profile_.paths().front().calls.cost, totals));
  }

  // Columns that are left out at the end of a line count as zero.
  std::string format_cost(const core::Cost& cost, const Shares& shares) const {
    std::string text = fmt::format("{} {} {} {}", cost.cycles, cost.instructions,
                                   cost.stall_cycles(), cost.misses);
    if (has_fetch_misses(profile_)) text += fmt::format(" {}", cost.fetch_misses);
    for (const u64 cycles : shares) text += fmt::format(" {}", cycles);
    return text;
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
    text_ += fmt::format("{:#x} {} {}\n", pc, line.number, format_cost(cost, of_addresses_[pc]));

    const auto& arcs = profile_.arcs();
    for (auto arc = arcs.lower_bound({pc, 0}); arc != arcs.end() && arc->first.first == pc; ++arc) {
      write_calls(arc->first, line.number, arc->second, of_arcs_[arc->first]);
    }
  }

  void write_calls(Arc arc, u32 line, const core::Profile::Calls& calls, const Shares& shares) {
    if (calls.count == 0) return;
    const auto [pc, target] = arc;
    const Function callee = function_or_unknown(image_, target);
    text_ +=
        fmt::format("cfi={}\ncfn={}\ncalls={} {:#x} {}\n{:#x} {} {}\n",
                    files_(lines_.at(callee.address).file), functions_(callee.name), calls.count,
                    target, lines_.at(target).number, pc, line, format_cost(calls.cost, shares));
  }

  // A task is a function without code, which calls the one that the task begins in.
  void write_task(const core::Profile::Task& task) {
    text_ += fmt::format("\nfl={}\nfn={}\n0x0 0 {}\n", files_(""), functions_(tasks_.at(task.root)),
                         format_cost({}, of_paths_[task.root]));
    for (const u32 index : task.entries) {
      const core::Profile::Path& path = profile_.paths()[index];
      write_calls({0, path.entry}, 0, path.calls, of_paths_[index]);
    }
  }

  const core::Profile& profile_;
  const Firmware& image_;
  const TaskLabels& tasks_;
  SourceLines lines_;
  std::vector<u32> roots_;  // Of the tasks that have a column.
  std::map<u32, Shares> of_addresses_;
  std::map<Arc, Shares> of_arcs_;
  std::map<u32, Shares> of_paths_;  // For the roots of tasks, and the calls of their entries.
  Names files_;
  Names functions_;
  Function function_;
  std::string file_;
  std::string text_;
};

}  // namespace

std::string format_callgrind(const core::Profile& profile, const Firmware& image,
                             const TaskLabels& tasks) {
  return Writer(profile, image, tasks).write();
}

}  // namespace pqvp
