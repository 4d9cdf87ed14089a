#pragma once

#include <array>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "models/core/hart/hart.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// Where code was when it stopped running.
struct Snapshot {
  static Snapshot of(const core::HartState& state);

  std::array<u32, 32> x{};
  u32 pc = 0;
};

// Reads the code of a function up to an instruction that replaces sp, as if it had no branches.
class SwitchCode {
 public:
  SwitchCode(const Firmware& image, core::Hart& hart) : image_(image), hart_(hart) {}

  // Whether the instruction at `pc` gets its value from sp by way of other registers, as in alloca.
  bool stays_on_stack(u32 pc);
  // A switch may load the next task's registers before its sp. This takes the old task's from where
  // the function has stored them, and returns nothing if it has not stored the return address.
  std::optional<Snapshot> undo_loads(Snapshot at_switch,
                                     const std::function<u32(u32)>& word_at) const;

 private:
  std::vector<core::Instruction> leading_to(u32 pc) const;

  const Firmware& image_;
  core::Hart& hart_;
  std::unordered_map<u32, bool> stays_by_pc_;
};

}  // namespace pqvp
