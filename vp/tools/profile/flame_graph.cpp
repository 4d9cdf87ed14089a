#include <fmt/format.h>

#include <algorithm>

#include "vp/text/text.hpp"
#include "vp/tools/profile/reports.hpp"

namespace pqvp {
namespace {

constexpr double kWidth = 1200;
constexpr double kNarrowestBox = 0.2;
constexpr double kNarrowestLabel = 20;
constexpr u32 kRowHeight = 18;
constexpr u32 kHeadingHeight = 30;

// Picks a warm colour, which is the same for a function wherever it appears.
std::string colour_of(std::string_view name) {
  u32 hash = 0;
  for (const char letter : name) hash = (hash + static_cast<u8>(letter)) * 0x9e3779b1;
  return fmt::format("#f{:x}{:02x}{:02x}", hash >> 28, 0x90 + bits(hash, 27, 22) * 3 / 2,
                     0x40 + bits(hash, 21, 16));
}

struct Box {
  double left = 0;
  double width = 0;
  double next_child = 0;
  u32 row = 0;
};

}  // namespace

std::string format_flame_graph(const core::Profile& profile, const Firmware& image,
                               const TaskLabels& tasks) {
  const std::vector<core::Profile::Path>& paths = profile.paths();
  const auto whole = static_cast<double>(std::max<u64>(paths.front().calls.cost.cycles, 1));
  std::vector<Box> boxes(paths.size(), {.width = kWidth});
  u32 rows = 1;
  for (std::size_t i = 1; i < paths.size(); ++i) {
    Box& parent = boxes[paths[i].parent];
    const double width = kWidth * static_cast<double>(paths[i].calls.cost.cycles) / whole;
    boxes[i] = {parent.next_child, width, parent.next_child, parent.row + 1};
    parent.next_child += width;
    if (width >= kNarrowestBox) rows = std::max(rows, boxes[i].row + 1);
  }

  const u32 height = kHeadingHeight + rows * kRowHeight;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" font-family="sans-serif" )"
      R"(font-size="12"><rect width="{0}" height="{1}" fill="white"/>)"
      R"(<text x="4" y="19" font-size="15">{2}: {3} cycles</text>)"
      "\n",
      kWidth, height, xml_text(image.name()), with_commas(paths.front().calls.cost.cycles));
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Box& box = boxes[i];
    if (box.width < kNarrowestBox) continue;
    const auto task = tasks.find(static_cast<u32>(i));
    const std::string name = xml_text(
        task != tasks.end() ? task->second : function_or_unknown(image, paths[i].entry).name);
    // A viewport of its own cuts the label off at the box's edge.
    svg += fmt::format(
        R"(<svg x="{:.2f}" y="{}" width="{:.2f}" height="{}">)"
        R"(<title>{}: {} cycles, {:.2f}%, in {} calls</title>)"
        R"(<rect width="100%" height="100%" fill="{}" stroke="white" stroke-width="0.5"/>{}</svg>)"
        "\n",
        box.left, height - (box.row + 1) * kRowHeight, box.width, kRowHeight, name,
        with_commas(paths[i].calls.cost.cycles), 100 * box.width / kWidth,
        with_commas(paths[i].calls.count), colour_of(name),
        box.width < kNarrowestLabel ? "" : fmt::format(R"(<text x="3" y="13">{}</text>)", name));
  }
  return svg + "</svg>\n";
}

}  // namespace pqvp
