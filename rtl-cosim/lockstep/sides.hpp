#pragma once

#include <string>

#include "models/common/block.hpp"
#include "rtl-cosim/lockstep/difference.hpp"

namespace pqvp {

// The two implementations of a block in lockstep, which its comparers share.
struct Sides {
  template <typename Rtl, typename Model>
  [[noreturn]] void differ(std::string_view what, const Rtl& of_rtl, const Model& of_model) const {
    report_difference(name, what, of_rtl, of_model);
  }
  void compare_state() const;

  std::string name;
  std::unique_ptr<Block> rtl;
  std::unique_ptr<Block> model;
  bool compares_cycles = true;
  u64 compared = 0;
};

// Memory as the model's own port sees it, since only the RTL may touch the platform's.
class ModelMemory {
 public:
  virtual ~ModelMemory() = default;

  virtual void connect(MemoryTarget& memory, AddressRange addresses) = 0;
  // Before either side is called.
  virtual void prepare() {}
  // After both have completed an instruction or an access. Returns the cycles that the RTL has
  // waited for memory and the model has not.
  virtual u64 check() = 0;
  // The same, after a write-back of all lines.
  virtual u64 check_written_back() { return check(); }
  // The platform's memory may have been written behind its back.
  virtual void forget() {}
  // After both have finished.
  virtual void finish() {}
};

}  // namespace pqvp
