#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "models/core/hart/trap.hpp"
#include "models/core/isa/decoder.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// All that one instruction did.
struct Retirement {
  struct Transfer {
    bool stores;
    u32 address;
    u32 size;
    u32 value;
  };
  struct CsrWrite {
    u32 number;
    u32 value;
  };
  struct VectorWrite {
    u32 number;
    std::string hex;
  };

  u64 cycle = 0;  // The cycle in which it began.
  u32 pc = 0;
  core::Privilege privilege = core::Privilege::Machine;
  core::Instruction in;
  u32 rd_value = 0;
  std::vector<Transfer> transfers;
  std::vector<CsrWrite> csrs;
  std::vector<VectorWrite> vectors;
  u32 vtype = 0;
  u32 vl = 0;
};

// A line of Spike's --log-commits.
std::string format_for_spike(const Retirement& done);

// Formats the lines of --trace-format text.
class TextFormat {
 public:
  explicit TextFormat(const Firmware& image) : image_(image) {}

  std::string format(const Retirement& done);
  static std::string format(const core::Trap& trap, u64 cycle);

 private:
  const Firmware& image_;
  // Caches the fixed part of each line, by address and encoding.
  std::unordered_map<u64, std::string> descriptions_;
};

}  // namespace pqvp
