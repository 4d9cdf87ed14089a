#pragma once

#include <functional>
#include <vector>

#include "models/common/data_cache.hpp"

namespace pqvp {

// The memory link of an RTL filling, with what tells lockstep which lines are worth comparing.
class RtlDataCache : public DataCache {
 public:
  virtual std::vector<u32> resident_lines() const = 0;

  // Gets the address of each line that the RTL starts to write to RAM.
  std::function<void(u32 address)> on_write_back;
};

}  // namespace pqvp
