#include <fmt/format.h>

#include "vp/text/text.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

// Each call of a region as a slice in the Trace Event format, which Perfetto opens.
class Timeline final : public Tool {
 public:
  Timeline(const ToolContext& context, const std::string& path)
      : platform_(context.platform),
        file_(context.files.add_output("--timeline", path)),
        microseconds_per_cycle_(1e6 / static_cast<double>(context.config.value("core", "clock"))) {}

  void start() override {
    file_.append(R"({"displayTimeUnit":"ns","traceEvents":[)"
                 "\n"
                 R"({"ph":"M","pid":1,"tid":1,"name":"thread_name","args":{"name":"regions"}})");
  }

  void follow_regions() override {
    const Regions& regions = platform_.regions();
    for (; open_.size() > regions.depth(); open_.pop_back()) add_event('E', "");
    if (open_.size() == regions.depth()) return;
    const std::string_view path = regions.innermost();
    const std::string_view name = path.substr(open_.empty() ? 0 : open_.back() + 1);
    add_event('B', ",\"name\":" + json_string(name));
    open_.push_back(path.size());
  }

  void finish(Ending& /*ending*/) override {
    follow_regions();
    file_.append("\n]}\n");
  }

 private:
  void add_event(char phase, std::string_view more) {
    const u64 cycle = platform_.hart().state().totals.cycles;
    file_.append(
        fmt::format(",\n"
                    R"({{"ph":"{}","pid":1,"tid":1,"ts":{:.4f}{},"args":{{"{}_cycle":{}}}}})",
                    phase, static_cast<double>(cycle) * microseconds_per_cycle_, more,
                    phase == 'B' ? "begin" : "end", cycle));
  }

  const Platform& platform_;
  OutputFile& file_;
  double microseconds_per_cycle_;
  std::vector<std::size_t> open_;  // The length of each open region's path.
};

}  // namespace

std::unique_ptr<Tool> make_timeline(const ToolContext& context) {
  if (!context.options.timeline) return nullptr;
  return std::make_unique<Timeline>(context, *context.options.timeline);
}

}  // namespace pqvp
