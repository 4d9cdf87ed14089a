#include "tests/vp/tools/coverage/tracefile.hpp"

#include <algorithm>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace pqvp::test {
namespace {

void check_consistency(const FileRecord& record) {
  for (const auto& [line, outcomes] : record.branches) {
    INFO("the branches of line " << line);
    CHECK((record.lines.at(line) > 0) == (std::ranges::max(outcomes) > 0));
  }
  std::map<int, long> calls_by_line;
  for (const auto& [name, line] : record.function_lines)
    calls_by_line[line] += record.calls.at(name);
  for (const auto& [start, calls] : calls_by_line) {
    const auto next = calls_by_line.upper_bound(start);
    const auto end =
        next == calls_by_line.end() ? record.lines.end() : record.lines.lower_bound(next->first);
    const auto has_run = [](const auto& line) { return line.second > 0; };
    INFO("the function at line " << start);
    CHECK((calls > 0) == std::any_of(record.lines.lower_bound(start), end, has_run));
  }
}

}  // namespace

Records parse_tracefile(const std::string& text) {
  Records records;
  FileRecord record;
  std::string file;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::string tag = line.substr(0, line.find(':'));
    const std::string rest = line.substr(line.find(':') + 1);
    const std::string last = rest.substr(rest.rfind(',') + 1);
    if (tag == "SF") file = std::filesystem::path(rest).filename();
    if (tag == "FN") CHECK(record.function_lines.emplace(last, std::stoi(rest)).second);
    if (tag == "FNDA") record.calls[last] = std::stol(rest);
    if (tag == "DA") record.lines[std::stoi(rest)] = std::stol(last);
    if (tag == "BRDA")
      record.branches[std::stoi(rest)].push_back(last == "-" ? -1 : std::stol(last));
    if (tag != "end_of_record") continue;
    INFO(file);
    check_consistency(record);
    records[file] = std::exchange(record, {});
  }
  return records;
}

void check_with_genhtml(const std::string& path) {
  const ScratchDir folder;
  const Outcome outcome =
      run_program({"genhtml", "--branch-coverage", "-o", folder / "html", path});
  CHECK(outcome.status == 0);
  // lcov 2 remarks on functions that have no last line, which lcov 1 could not read.
  std::istringstream messages(outcome.err);
  for (std::string line; std::getline(messages, line);) CHECK_THAT(line, contains("unsupported"));
}

}  // namespace pqvp::test
