#pragma once

#include <map>
#include <set>

#include "vp/tools/leaks/findings.hpp"

namespace pqvp::leaks {

// The secret bits in the stack or in one block, by the instruction that wrote them.
struct Remains {
  struct Share {
    void add(const Share& other, Origins& origins);

    u64 bits = 0;
    AddressRange range;  // Empty unless some are in a memory.
    std::set<std::string> states;
    Origin origin = kNoOrigin;
  };

  std::string block;  // Empty for the stack.
  std::map<Site, Share> by_writer;
};

// The findings of --check-wiping: one for each region, place and function, shown when first met and
// again for other callers or origins.
class Residues {
 public:
  Residues(const ToolContext& context, const Plane& plane, const Witnesses& witnesses);

  void note(const std::string& region, const Remains& remains, u32 sp);

  const Places<Residue>& places() const { return places_; }

 private:
  // What one function has written, with one verdict of the suppressions.
  struct Group {
    // The instruction that wrote the most of some bits.
    struct Writer {
      Site site = CallStack::kNoCaller;
      u64 bits = 0;
      Origin origin = kNoOrigin;  // That of all those bits.
    };

    Remains::Share all;
    std::map<u32, u64> bits_by_pc;
    std::map<Site, Writer> by_caller;
  };

  const Acceptance* acceptance_of(Site writer, std::string_view kind);
  Residue* find_or_add(Residue residue, const Acceptance* acceptance);
  std::string add_paths(Residue& residue, const Group& group);

  const Firmware& image_;
  Console& console_;
  const Plane& plane_;
  Witnesses witnesses_;
  Places<Residue> places_;
  std::map<std::pair<Site, std::string_view>, const Acceptance*> verdicts_;
  // The path that each writer has been added to, by the finding, its writer and its origin.
  std::map<std::tuple<const Residue*, Site, Origin>, std::optional<std::size_t>> paths_;
};

}  // namespace pqvp::leaks
