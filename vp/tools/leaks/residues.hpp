#pragma once

#include <map>
#include <set>

#include "vp/loader/source_lines.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp::leaks {

// The secret bits in the stack or in one block, by the instruction that wrote them.
struct Remains {
  struct Share {
    void add(const Share& other);

    u64 bits = 0;
    AddressRange range;  // Empty unless some are in a memory.
    std::set<std::string> states;
  };

  std::string block;  // Empty for the stack.
  std::map<u32, Share> by_writer;
};

// The findings of --check-wiping: one for each region, place and function, shown when first met.
class Residues {
 public:
  static constexpr std::size_t kMaxPlaces = 100;

  explicit Residues(const ToolContext& context);

  void note(const std::string& region, const Remains& remains, u32 sp);

  const std::vector<Residue>& places() const { return places_; }
  bool has_left_some_out() const { return has_left_some_out_; }

 private:
  void add(Residue residue);

  const Firmware& image_;
  Console& console_;
  SourceLines lines_;
  std::vector<Residue> places_;
  bool has_left_some_out_ = false;
};

}  // namespace pqvp::leaks
