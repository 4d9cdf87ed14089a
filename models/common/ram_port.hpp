#pragma once

#include <functional>
#include <span>

#include "models/common/data_cache.hpp"

namespace pqvp {

// Hears of each access.
using AccessListener = std::function<void(Access access, u32 address, u32 size)>;

// RAM, as a block's own port sees it: through the cache, if there is one.
class RamPort {
 public:
  virtual ~RamPort() = default;

  virtual AddressRange addresses() const = 0;
  // Within one aligned word of RAM. Returns the cycles until the grant.
  virtual u32 transfer(Access access, u32 address, std::span<u8> data) = 0;

  // Any range of RAM, as one transfer for each word that it touches.
  virtual u64 transfer_range(Access access, u32 address, std::span<u8> data) {
    u64 wait = 0;
    for_each_word(address, data, [&](u32 word_address, std::span<u8> part) {
      wait += transfer(access, word_address, part);
    });
    return wait;
  }
};

}  // namespace pqvp
