#pragma once

#include <set>

#include "vp/config/suppression_file.hpp"
#include "vp/report/findings.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp::leaks {

// Decides which findings the files of --suppressions accept.
class Suppressions {
 public:
  // Throws InputError.
  explicit Suppressions(const ToolContext& context);

  bool empty() const { return entries_.empty(); }
  // The first entry that accepts such a finding, or null.
  const Acceptance* match(Check check, std::string_view kind, const StackTrace& trace);
  // Leaves out the entries for a check that has not run.
  void warn_of_unused(const std::set<Check>& checks, Console& console) const;

 private:
  struct Entry {
    Suppression wanted;
    Acceptance acceptance;
    bool is_used = false;
  };

  std::string explain(const Suppression& unused) const;

  std::vector<Entry> entries_;
  // What the findings had, from which to suggest a spelling.
  std::set<std::string> kinds_;
  std::set<std::string> functions_;
  std::set<std::string> callers_;
};

// The entry that would accept a finding, but for its reason.
std::string entry_for(Check check, std::string_view kind, const StackTrace& trace);

}  // namespace pqvp::leaks
