#pragma once

#include <algorithm>
#include <vector>

#include "models/common/types.hpp"
#include "models/common/zeroed_array.hpp"

namespace pqvp::leaks {

// For each byte of the address space, the last instruction that wrote a secret there.
class Writers {
 public:
  static constexpr u32 kPageBytes = 4096;

  // Puts these bytes down to the current instruction.
  void note(u32 address, u32 size) {
    while (size != 0) {
      const u32 part = std::min(size, kPageBytes - address % kPageBytes);
      u32* page = by_number_[address / kPageBytes];
      if (page == nullptr) page = add_page(address);
      std::fill_n(page + address % kPageBytes, part, current);
      address += part;
      size -= part;
    }
  }
  u32 at(u32 address) const {
    const u32* const page = by_number_[address / kPageBytes];
    return page != nullptr ? page[address % kPageBytes] : 0;
  }
  // The first addresses of the pages that have been noted, rising. No other can hold a secret.
  const std::vector<u32>& pages() const { return pages_; }

  u32 current = 0;

 private:
  u32* add_page(u32 address) {
    const u32 first = address / kPageBytes * kPageBytes;
    pages_.insert(std::ranges::lower_bound(pages_, first), first);
    return by_number_[address / kPageBytes] = storage_.emplace_back(kPageBytes).data();
  }

  ZeroedArray<u32*> by_number_{(u64{1} << 32) / kPageBytes};
  std::vector<ZeroedArray<u32>> storage_;
  std::vector<u32> pages_;
};

}  // namespace pqvp::leaks
