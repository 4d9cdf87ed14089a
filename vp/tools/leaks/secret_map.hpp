#pragma once

#include <map>

#include "models/common/leaks/shadow_memory.hpp"
#include "vp/platform/platform.hpp"
#include "vp/report/findings.hpp"
#include "vp/tools/leaks/stacks.hpp"

namespace pqvp::leaks {

// The bytes of memory that held a secret at any of several moments.
class SecretMap {
 public:
  static constexpr std::size_t kMaxRanges = 10'000;

  // Adds those that hold one now.
  void add(const ShadowMemory& shadow, const Writers& writers);
  // Lists them in `region`. A range ends where its variable or its area does.
  void describe(const Firmware& image, const Stacks& stacks, WipedRegion& region) const;

 private:
  std::map<u32, std::array<u8, Writers::kPageBytes>> pages_;
};

}  // namespace pqvp::leaks
