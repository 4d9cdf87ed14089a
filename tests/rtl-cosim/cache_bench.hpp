#pragma once

#include <pqvp/encodings/cache.h>

#include "models/cache/config.hpp"
#include "rtl-cosim/harness/implementation.hpp"
#include "tests/rtl-cosim/bench_support.hpp"

namespace pqvp::test {

inline constexpr u32 kRamBase = 0x8000'0000;

constexpr u32 encode_cache(u32 opcode, u32 operation, u32 lines = 1) {
  return (lines - 1) / 32 << 25 | operation << 12 | (lines - 1) % 32 << 7 | opcode;
}

// 1 KiB in 16 rows of four 16-byte lines, refilled in 10 cycles and written back in 7, unless
// `changes` says otherwise.
Settings small_cache(const Settings& changes = {});

// One implementation of the cache with a RAM of its own, driven through its links.
class CacheBench {
 public:
  CacheBench(Implementation implementation, const Settings& settings,
             std::string_view plugin = "cache", const CosimOptions& options = {},
             AddressRange ram = {kRamBase, 0x2'0000});

  Block& block() { return *block_; }
  MemoryTarget& link() { return *block_->memory_target(); }
  const std::vector<u8>& ram() const { return ram_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  u64 counter(std::string_view name) const;

  // These take offsets into RAM, and return cycles.
  u32 load(u32 offset);
  u32 store(u32 offset, u8 byte = 0xa5);
  u64 on_lines(u32 operation, u32 d, u32 a, u32 b, u32 lines);
  u64 on_arrays(u32 operation, u32 d, u32 a, u32 b, u32 lines);

  u64 configure(u32 m, u32 polynomial);
  OffloadResponse offload(const OffloadRequest& request);

 private:
  std::vector<u8> ram_;
  PlainMemory memory_;
  std::unique_ptr<Block> block_;
  std::vector<std::string> warnings_;
};

}  // namespace pqvp::test
