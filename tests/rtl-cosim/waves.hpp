#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp::test {

// An FST file, read back. Signals go by their path below the top module.
class Waves {
 public:
  // Throws if the file is not a complete one.
  explicit Waves(const std::filesystem::path& file);

  std::vector<std::string> names() const;
  // The cycles that have a rising clock edge.
  const std::vector<u64>& cycles() const { return cycles_; }
  // What the edge of that cycle samples.
  u64 at(const std::string& signal, u64 cycle) const;
  u64 last_cycle() const { return last_cycle_; }

 private:
  std::map<std::string, u32> handles_;
  std::map<u32, std::map<u64, std::string>> changes_;
  std::vector<u64> cycles_;
  u64 last_cycle_ = 0;
};

}  // namespace pqvp::test
