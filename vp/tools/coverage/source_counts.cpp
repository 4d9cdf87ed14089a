#include "vp/tools/coverage/source_counts.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace pqvp {
namespace {

// One source line's code within one function, which includes all that is inlined there.
class LineInFunction {
 public:
  void add_code(std::size_t copy, u64 runs) {
    u64& most = most_by_copy_[copy];
    most = std::max(most, runs);
    all_code_ += runs;
  }

  void add_statement(const DebugInfo::Row& row, u64 runs) {
    const auto [statement, is_new] = statements_.try_emplace(row.column);
    is_macro_ |= !is_new && addresses_.back() == row.begin;
    is_marked_ |= row.begin == row.end;
    statement->second += runs;
    addresses_.push_back(row.begin);
  }

  const std::map<std::size_t, u64>& most_by_copy() const { return most_by_copy_; }

  // A line may have marks and no code, as the call of an inlined function does. Where paths join,
  // nothing tells which of them a mark is on.
  template <class IsJoin>
  bool can_be_counted(IsJoin is_join) const {
    return !most_by_copy_.empty() ||
           (is_marked_ && !is_macro_ && std::ranges::none_of(addresses_, is_join));
  }

  // In each copy, a line has run as often as its busiest instruction. But an optimiser duplicates
  // code, and moves it to where it runs although its statement does not, so GCC's marks of the
  // statements know better. Not always: all of a macro's have one column, and the last before a
  // loop has the address of the loop's first instruction.
  u64 runs() const {
    u64 by_code = 0;
    for (const u64 most : most_by_copy_ | std::views::values) by_code += most;
    if (!is_marked_) return by_code;
    u64 by_marks = 0;
    for (const u64 runs : statements_ | std::views::values) by_marks = std::max(by_marks, runs);
    if (most_by_copy_.empty()) return by_marks;
    return is_macro_ || by_marks > all_code_ ? std::min(by_code, by_marks) : by_marks;
  }

 private:
  std::map<std::size_t, u64> most_by_copy_;
  std::map<int, u64> statements_;  // How often those of each column began.
  std::vector<u32> addresses_;
  u64 all_code_ = 0;
  bool is_marked_ = false;
  bool is_macro_ = false;
};

class LineCounter {
 public:
  LineCounter(SourceCounts& sources, const DebugInfo& info, const core::ExecutionCounts& counts)
      : sources_(sources), info_(info), counts_(counts), copies_(info.copies.size()) {}

  void count() {
    for (const DebugInfo::Row& row : info_.rows) count_row(row);
    for (const CopyCounts& copy : copies_) {
      for (const auto& [place, line] : copy.lines) add_line(place, line);
    }
    for (std::size_t index = 0; index < copies_.size(); ++index) add_calls(index);
    // Optimised code may get into a function without passing its entry.
    for (u64* calls : have_run_) *calls = std::max<u64>(*calls, 1);
  }

 private:
  struct CopyCounts {
    std::map<DebugInfo::Place, LineInFunction> lines;  // None if it is inlined.
    u64 loops_to_entry = 0;
    bool has_run = false;
  };

  void count_row(const DebugInfo::Row& row) {
    std::size_t copy = info_.innermost.at(row.begin).value_or(0);
    LineInFunction& line = copies_[info_.copies[copy].outermost].lines[row.place];
    if (row.is_statement) line.add_statement(row, counts_.at(row.begin).runs);
    const std::string_view code = info_.code_at(row.begin);
    u32 furthest_target = 0;
    for (u32 offset = 0; offset < row.end - row.begin;) {
      const u32 pc = row.begin + offset;
      u32 encoding = 0;
      std::memcpy(&encoding, &code[offset], std::min(sizeof encoding, code.size() - offset));
      const core::Instruction in = core::decode(encoding);
      copy = info_.innermost.at(pc).value_or(copy);
      const core::ExecutionCounts::Count count = counts_.at(pc);
      const bool branches = in.kind() == core::Kind::Branch;
      // GCC lets a row run on over code that has no line, even where other paths have joined it.
      if (offset == 0 || branches || row.is_assembly) line.add_code(copy, count.runs);
      if (branches && row.place.line != 0) {
        sources_[row.place.file].lines[row.place.line].branches.push_back(count);
      }
      if (branches) note_jump(copy, pc + in.imm, count.taken);
      if (in.kind() == core::Kind::Jal && in.rd == 0) note_jump(copy, pc + in.imm, count.runs);
      offset += in.length;
      // In assembly, data that follows a jump belongs to the jump's row.
      const bool leaves = (is_jump(in) && in.rd == 0) || in.kind() == core::Kind::Mret;
      if (leaves) after_jumps_.insert(pc + in.length);
      if (branches) furthest_target = std::max(furthest_target, pc + in.imm);
      if (row.is_assembly && leaves && furthest_target <= pc) break;
    }
  }

  // A function may begin with a loop, whose rounds are no calls.
  void note_jump(std::size_t copy, u32 target, u64 times) {
    targets_.insert(target);
    for (;; copy = info_.copies[copy].parent) {
      if (info_.copies[copy].entry == target) copies_[copy].loops_to_entry += times;
      if (info_.copies[copy].parent == copy) return;
    }
  }

  void add_line(DebugInfo::Place place, const LineInFunction& line) {
    const auto is_join = [this](u32 pc) {
      return targets_.contains(pc) && !after_jumps_.contains(pc);
    };
    if (place.line == 0 || !line.can_be_counted(is_join)) return;
    const u64 runs = line.runs();
    sources_[place.file].lines[place.line].runs += runs;
    for (const auto& [copy, most] : line.most_by_copy()) {
      copies_[copy].has_run |= runs != 0 && most != 0;
    }
  }

  void add_calls(std::size_t index) {
    const DebugInfo::Copy& copy = info_.copies[index];
    if (!copy.is_listed) return;
    const u64 entries = copy.is_called ? counts_.at(copy.entry).runs : 0;
    u64& calls = sources_[copy.place.file].calls[copy.place.line][copy.name];
    calls += entries - std::min(entries, copies_[index].loops_to_entry);
    if (copies_[index].has_run) have_run_.push_back(&calls);
  }

  SourceCounts& sources_;
  const DebugInfo& info_;
  const core::ExecutionCounts& counts_;
  std::vector<CopyCounts> copies_;
  std::set<u32> targets_;
  std::set<u32> after_jumps_;
  std::vector<u64*> have_run_;  // The calls of each function that has a line that ran.
};

}  // namespace

void add_counts(SourceCounts& sources, const DebugInfo& info, const core::ExecutionCounts& counts) {
  LineCounter(sources, info, counts).count();
}

}  // namespace pqvp
