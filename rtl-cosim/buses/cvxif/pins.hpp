#pragma once

#include <array>

#include "models/common/types.hpp"

// The signals of CV-X-IF 1.0 in one cycle, with the parameters of cvxif_pkg.sv.
namespace pqvp::cvxif {

inline constexpr unsigned kOperands = 3;
inline constexpr u8 kAllOperands = (1U << kOperands) - 1;
inline constexpr unsigned kIdWidth = 4;
inline constexpr unsigned kExceptionCodeWidth = 6;
inline constexpr unsigned kIds = 1U << kIdWidth;

// Names an instruction on every channel.
struct Tag {
  u8 hartid = 0;
  u8 id = 0;

  bool operator==(const Tag&) const = default;
};

struct CpuPins {
  bool compressed_valid = false;
  u16 compressed_instr = 0;
  u8 compressed_hartid = 0;

  bool issue_valid = false;
  u32 instr = 0;
  Tag issue_tag;

  bool register_valid = false;
  Tag register_tag;
  std::array<u32, kOperands> rs{};
  u8 rs_valid = 0;

  bool commit_valid = false;
  Tag commit_tag;
  bool commit_kill = false;

  bool result_ready = false;

  // Drives the issue and register channels, which move as one.
  void offer(Tag tag, u32 instruction, const std::array<u32, kOperands>& operands) {
    issue_valid = register_valid = true;
    issue_tag = register_tag = tag;
    instr = instruction;
    rs = operands;
    rs_valid = kAllOperands;
  }
  void end_offer() { issue_valid = register_valid = false; }

  void commit(Tag tag) { give_verdict(tag, false); }
  void kill(Tag tag) { give_verdict(tag, true); }
  void give_verdict(Tag tag, bool is_kill) {
    commit_valid = true;
    commit_tag = tag;
    commit_kill = is_kill;
  }
};

struct Result {
  Tag tag;
  u32 data = 0;
  u8 rd = 0;
  bool we = false;
  // Our sideband for exceptions. The last two are zero without the first.
  bool exc = false;
  u8 exccode = 0;
  u32 tval = 0;

  bool operator==(const Result&) const = default;
};

struct CoprocessorPins {
  bool compressed_ready = false;
  u32 compressed_instr = 0;
  bool compressed_accept = false;

  bool issue_ready = false;
  bool accept = false;
  bool writeback = false;
  u8 register_read = 0;

  bool register_ready = false;

  bool result_valid = false;
  Result result;
};

}  // namespace pqvp::cvxif
