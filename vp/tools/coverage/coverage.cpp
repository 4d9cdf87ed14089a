#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "models/common/errors.hpp"
#include "vp/tools/coverage/tracefile.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

// The C library may have debug information where the program itself has none.
bool has_own_lines(const DebugInfo& info) {
  const std::optional<u32> main = info.image->symbol_address("main");
  return main ? info.innermost.at(*main).has_value() : !info.rows.empty();
}

bool has_line(const std::string& path, u32 number) {
  std::ifstream file(path);
  for (u32 line = 1; line < number && file; ++line) {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return file.peek() != std::ifstream::traits_type::eof();
}

class CoverageWriter final : public Tool {
 public:
  explicit CoverageWriter(const ToolContext& context)
      : context_(context),
        counts_(context.platform.hart().state()),
        file_(context.files.add_output("--coverage", *context.options.coverage)) {
    for (const ElfImage* elf : context.image.elf_images()) images_.emplace_back(*elf, files_);
    check_images();
    context.platform.core().count_executions(counts_);
  }

  void finish(Ending& /*ending*/) override {
    context_.platform.core().flush_counts();
    SourceCounts sources;
    for (const DebugInfo& info : images_) add_counts(sources, info, counts_);
    std::map<std::string, u32> by_path;
    for (const auto& [number, counts] : sources) by_path.emplace(files_[number].path, number);

    Tracefile tracefile;
    std::size_t missing = 0;
    for (const auto& [path, number] : by_path) {
      if (!files_[number].is_found && has_sources_) {
        ++missing;
      } else if (!files_[number].is_found || is_long_enough(path, sources[number])) {
        tracefile.add(path, std::move(sources[number]));
      }
    }
    file_.append(tracefile.text());
    if (context_.options.quiet) return;
    std::string report = fmt::format("coverage: {}\n", tracefile.summary());
    if (missing != 0) {
      report += fmt::format("  Left out: {} source file{} not on this machine\n", missing,
                            missing == 1 ? " that is" : "s that are");
    }
    context_.console.report(report);
  }

 private:
  void check_images() {
    has_sources_ = std::ranges::any_of(images_, [this](const DebugInfo& info) {
      return std::ranges::any_of(info.rows, [this](const DebugInfo::Row& row) {
        return row.place.line != 0 && files_[row.place.file].is_found;
      });
    });
    if (!has_sources_ && std::ranges::none_of(images_, has_own_lines)) {
      throw InputError(fmt::format(
          "--coverage needs source lines, and {} has none; compile it with -g, and run the ELF "
          "file without stripping it",
          context_.image.name()));
    }
    if (!has_sources_) {
      context_.console.warn(
          "--coverage: none of the firmware's sources is on this machine; run genhtml where they "
          "are, with --ignore-errors source");
    }
    for (const DebugInfo& info : images_) {
      if (!has_own_lines(info)) {
        context_.console.warn(
            fmt::format("--coverage leaves out the code of {} that was not compiled with -g",
                        info.image->name()));
      }
      warn_of_shared_addresses(info);
    }
  }

  void warn_of_shared_addresses(const DebugInfo& info) {
    for (const DebugInfo::Copy& copy : info.copies) {
      const ElfImage* const first = context_.image.code_at(copy.entry);
      if (first == nullptr || first == info.image) continue;
      context_.console.warn(
          fmt::format("--coverage: {} and {} both have code at {:#010x}, so their counts are mixed",
                      first->name(), info.image->name(), copy.entry));
      return;
    }
  }

  // genhtml would refuse the whole file.
  bool is_long_enough(const std::string& path, const FileCounts& counts) {
    const u32 last = std::max(counts.lines.empty() ? 1 : counts.lines.rbegin()->first,
                              counts.calls.empty() ? 1 : counts.calls.rbegin()->first);
    if (has_line(path, last)) return true;
    context_.console.warn(fmt::format(
        "--coverage leaves out {}, which has no line {}; build the firmware again", path, last));
    return false;
  }

  ToolContext context_;
  core::ExecutionCounts counts_;
  OutputFile& file_;
  SourceFiles files_;
  std::vector<DebugInfo> images_;
  bool has_sources_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_coverage(const ToolContext& context) {
  return context.options.coverage ? std::make_unique<CoverageWriter>(context) : nullptr;
}

}  // namespace pqvp
