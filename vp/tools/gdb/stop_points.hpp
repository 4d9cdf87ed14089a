#pragma once

#include <set>

#include "vp/platform/platform.hpp"

namespace pqvp::gdb {

// Breakpoints and watchpoints. They live outside memory, and only choose what takes the precise
// path.
class StopPoints {
 public:
  // As gdb numbers them.
  enum class Kind : u32 { Software, Hardware, Write, Read, Access };

  explicit StopPoints(Platform& platform) : platform_(platform) {}

  // False past a limit.
  bool insert(Kind kind, AddressRange range);
  void remove(Kind kind, AddressRange range);
  void clear();
  // Before the hart runs again.
  void arm();

  bool breaks_at(u32 pc) const { return breakpoints_.contains(pc); }
  // These return the reason for a stop reply, or nothing. `in` has yet to execute.
  std::string watching(const core::Instruction& in) const;
  std::string watching(Access access, u32 address, u32 size) const;
  // For what a block computes into memory, which passes no port.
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

  Platform& platform_;
  std::multiset<u32> breakpoints_;
  std::vector<Watchpoint> watchpoints_;
  std::array<AddressRange, 2> guarded_;
};

}  // namespace pqvp::gdb
