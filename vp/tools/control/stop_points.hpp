#pragma once

#include <set>

#include "vp/platform/platform.hpp"

namespace pqvp::control {

// Breakpoints and watchpoints. They do not patch memory; they only choose which instructions take
// the slow path.
class StopPoints {
 public:
  // In the order of the numbers in gdb's Z packets.
  enum class Kind : u32 { Software, Hardware, Write, Read, Access };

  explicit StopPoints(Platform& platform) : platform_(platform) {}

  // Returns false if a limit is exceeded.
  bool insert(Kind kind, AddressRange range);
  void remove(Kind kind, AddressRange range);
  void clear();
  // Call this before the hart runs again.
  void arm();

  bool breaks_at(u32 pc) const { return breakpoints_.contains(pc); }
  // These return the reason for a stop reply, or nothing. `in` has yet to execute.
  std::string watching(const core::Instruction& in) const;
  std::string watching(Access access, u32 address, u32 size) const;
  // Compares the watched memory with its last contents, to catch the writes of host calls.
  std::string changed() const;

 private:
  struct Watchpoint {
    Kind kind;
    AddressRange range;
    std::optional<std::string> contents;

    bool sees(Access access) const {
      return kind != (access == Access::Read ? Kind::Write : Kind::Read);
    }
    std::string reason(u32 address) const;
  };

  AddressRange span_of(Access access) const;
  Footprint footprint_of(const core::Instruction& in) const;

  Platform& platform_;
  std::multiset<u32> breakpoints_;
  std::vector<Watchpoint> watchpoints_;
  std::array<AddressRange, 2> guarded_;
};

}  // namespace pqvp::control
