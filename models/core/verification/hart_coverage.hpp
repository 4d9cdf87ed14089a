#pragma once

#include <array>
#include <map>

#include "models/core/hart/csr_file.hpp"
#include "models/core/isa/decoder.hpp"
#include "models/verification/coverage.hpp"

namespace pqvp::core {

// The core's coverage points, for one ISA. They are sampled for every instruction in lockstep, so
// they are plain tables and not a Covergroup.
class HartCoverage : public Coverage {
 public:
  // `has_csrs` is false for a core that has no CSRs and takes no traps.
  HartCoverage(Extensions extensions, Protection protection, bool has_csrs);

  // `a` and `b` are the values that rs1 and rs2 had.
  void retired(const Instruction& in, u32 pc, u32 a, u32 b, Privilege privilege);
  void trapped(Cause cause);

 private:
  static constexpr std::size_t kDistances = 3;
  static constexpr std::size_t kNone = ~std::size_t{0};

  void hit_if_declared(std::size_t index, std::size_t offset = 0) {
    if (index != kNone) hit(index + offset);
  }
  void note_hazards(const Instruction& in);

  std::array<std::size_t, kRowCount> rows_{};
  std::array<std::size_t, 32> compressed_{};  // By funct3 and the quadrant.
  std::map<u32, std::size_t> csrs_;
  std::map<Cause, std::size_t> causes_;
  std::size_t hazards_;
  std::size_t misaligned_;
  std::size_t divisions_ = kNone;
  std::size_t straddling_ = kNone;
  std::size_t user_mode_ = kNone;
  std::array<Instruction, kDistances> earlier_;
};

}  // namespace pqvp::core
