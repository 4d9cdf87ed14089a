#include <fmt/format.h>

#include "vp/tasks/tasks.hpp"
#include "vp/text/text.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

// Each call of a region as a slice in the Trace Event format, which Perfetto opens. Each task has a
// track for its regions, and one more track shows which task runs.
class Timeline final : public Tool {
 public:
  Timeline(const ToolContext& context, const std::string& path)
      : platform_(context.platform),
        file_(context.files.add_output("--timeline", path)),
        microseconds_per_cycle_(1e6 / static_cast<double>(context.config.value("core", "clock"))) {
    if (Tasks* const tasks = context.platform.tasks()) {
      tasks->on_end.emplace_back([this](std::size_t task) { end_regions_of(task, 0); });
    }
  }

  void start() override {
    file_.append(R"({"displayTimeUnit":"ns","traceEvents":[)"
                 "\n" +
                 name_of_track(kFirstTrack, "regions"));
    if (platform_.tasks() != nullptr)
      file_.append(",\n" + name_of_track(kSwitchTrack, "running task"));
  }

  void follow_regions() override {
    const Regions& regions = platform_.regions();
    end_regions_of(running_, regions.depth());
    std::vector<Slice>& open = tracks_[running_].open;
    if (open.size() == regions.depth()) return;
    const std::string_view path = regions.innermost();
    const std::string_view name = path.substr(open.empty() ? 0 : open.back().path_length + 1);
    add_event('B', kFirstTrack + running_, now(), ",\"name\":" + json_string(name), "");
    open.push_back({path.size(), own_cycles_of(running_)});
  }

  void follow_tasks() override {
    end_turn();
    running_ = platform_.tasks()->running();
    while (tracks_.size() <= running_) {
      file_.append(",\n" + name_of_track(kFirstTrack + tracks_.size(),
                                         platform_.tasks()->name_of(tracks_.size())));
      tracks_.emplace_back();
    }
  }

  void finish(Ending& /*ending*/) override {
    for (std::size_t task = 0; task < tracks_.size(); ++task) end_regions_of(task, 0);
    end_turn();
    file_.append("\n]}\n");
  }

 private:
  // Viewers may take track 0 for the system's idle thread.
  static constexpr std::size_t kFirstTrack = 1;
  static constexpr std::size_t kSwitchTrack = kFirstTrack + Tasks::kMaxRecords + 1;

  struct Slice {
    std::size_t path_length;
    u64 own_cycles;  // Those of its task when it began.
  };
  struct Track {
    std::vector<Slice> open;
    u64 own_cycles = 0;  // These two are as of its task's last turn.
    u64 last_cycle = 0;
  };

  static std::string name_of_track(std::size_t track, std::string_view name) {
    return fmt::format(R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":{}}}}})",
                       track, json_string(name));
  }

  u64 now() const { return platform_.hart().state().totals.cycles; }
  double time_of(u64 cycle) const { return static_cast<double>(cycle) * microseconds_per_cycle_; }
  u64 own_cycles_of(std::size_t task) const {
    return tracks_[task].own_cycles + (task == running_ ? now() - turn_began_ : 0);
  }

  void end_regions_of(std::size_t task, std::size_t depth) {
    for (Track& track = tracks_[task]; track.open.size() > depth; track.open.pop_back()) {
      const u64 billed = own_cycles_of(task) - track.open.back().own_cycles;
      add_event('E', kFirstTrack + task, task == running_ ? now() : track.last_cycle, "",
                platform_.tasks() != nullptr ? fmt::format(R"(,"own_cycles":{})", billed) : "");
    }
  }

  void end_turn() {
    tracks_[running_].own_cycles = own_cycles_of(running_);
    tracks_[running_].last_cycle = now();
    const u64 began = std::exchange(turn_began_, now());
    if (running_ == 0) return;
    add_event('B', kSwitchTrack, began,
              ",\"name\":" + json_string(platform_.tasks()->name_of(running_)), "");
    add_event('E', kSwitchTrack, now(), "", "");
  }

  void add_event(char phase, std::size_t track, u64 cycle, std::string_view more,
                 std::string_view more_arguments) {
    file_.append(fmt::format(
        ",\n"
        R"({{"ph":"{}","pid":1,"tid":{},"ts":{:.4f}{},"args":{{"{}_cycle":{}{}}}}})",
        phase, track, time_of(cycle), more, phase == 'B' ? "begin" : "end", cycle, more_arguments));
  }

  const Platform& platform_;
  OutputFile& file_;
  double microseconds_per_cycle_;
  std::vector<Track> tracks_{1};  // One for each task.
  std::size_t running_ = 0;
  u64 turn_began_ = 0;
};

}  // namespace

std::unique_ptr<Tool> make_timeline(const ToolContext& context) {
  if (!context.options.timeline) return nullptr;
  return std::make_unique<Timeline>(context, *context.options.timeline);
}

}  // namespace pqvp
