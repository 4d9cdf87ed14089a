#include "vp/tools/coverage/tracefile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

// lcov 2 takes a function to reach to the next one, and refuses a file unless it was called exactly
// if one of those lines ran. Nor may a branch have run on a line that did not.
void make_consistent(FileCounts& counts) {
  for (auto& [number, line] : counts.lines) {
    if (line.runs != 0) continue;
    for (const auto& branch : line.branches) line.runs = std::max(line.runs, branch.runs);
  }
  for (auto function = counts.calls.begin(); function != counts.calls.end(); ++function) {
    u64 calls = 0;
    for (const u64 count : function->second | std::views::values) calls += count;
    // Lines that ran there belong to no function, as an initialiser of a global object does.
    const auto next = std::next(function);
    auto line = counts.lines.lower_bound(function->first);
    while (calls == 0 && line != counts.lines.end() &&
           (next == counts.calls.end() || line->first < next->first)) {
      line = line->second.runs != 0 ? counts.lines.erase(line) : std::next(line);
    }
    u64& runs = counts.lines[function->first].runs;
    runs = std::max(runs, calls);
  }
}

}  // namespace

void Tracefile::add(const std::string& path, FileCounts counts) {
  make_consistent(counts);
  if (counts.lines.empty()) return;
  text_ += fmt::format("TN:\nSF:{}\n", path);
  add_functions(counts);
  add_branches(counts);
  add_lines(counts);
  text_ += "end_of_record\n";
}

void Tracefile::add_functions(const FileCounts& counts) {
  std::map<std::string, int> uses;
  for (const auto& functions : counts.calls | std::views::values) {
    for (const std::string& name : functions | std::views::keys) ++uses[name];
  }
  Share share;
  std::string data;
  for (const auto& [line, functions] : counts.calls) {
    for (const auto& [symbol, calls] : functions) {
      // A comma would end the name, and the name is all that tells two functions of a file apart.
      std::string name = replaced(printable(symbol), ",", ";");
      if (uses[symbol] > 1) name += fmt::format(".{}", line);
      text_ += fmt::format("FN:{},{}\n", line, name);
      data += fmt::format("FNDA:{},{}\n", calls, name);
      share.add(calls);
    }
  }
  text_ += data;
  close_part("FN", share, functions_);
}

void Tracefile::add_branches(const FileCounts& counts) {
  Share share;
  for (const auto& [number, line] : counts.lines) {
    u32 index = 0;
    const auto add_outcome = [&, number = number](u64 times, bool has_run) {
      text_ +=
          fmt::format("BRDA:{},0,{},{}\n", number, index++, has_run ? std::to_string(times) : "-");
      share.add(times);
    };
    bool has_branched = false;
    for (const auto& [runs, taken] : line.branches) {
      add_outcome(runs - taken, runs != 0);
      add_outcome(taken, runs != 0);
      has_branched |= runs != 0;
    }
    // lcov 2 wants a line that ran to have gone some way. This one reached none of its branches.
    if (index != 0 && line.runs != 0 && !has_branched) add_outcome(line.runs, true);
  }
  close_part("BR", share, branches_);
}

void Tracefile::add_lines(const FileCounts& counts) {
  Share share;
  for (const auto& [number, line] : counts.lines) {
    text_ += fmt::format("DA:{},{}\n", number, line.runs);
    share.add(line.runs);
  }
  close_part("L", share, lines_);
}

void Tracefile::close_part(std::string_view tag, const Share& share, Share& total) {
  text_ += fmt::format("{0}F:{1}\n{0}H:{2}\n", tag, share.found, share.hit);
  total.found += share.found;
  total.hit += share.hit;
}

std::string Tracefile::summary() const {
  const auto part = [](const Share& share) {
    return fmt::format("{} of {}", with_commas(share.hit), with_commas(share.found));
  };
  return fmt::format("{} lines, {} functions and {} branches", part(lines_), part(functions_),
                     part(branches_));
}

}  // namespace pqvp
