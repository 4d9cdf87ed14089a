#pragma once

#include <pqvp/encodings/mckeycutter.h>

#include <functional>
#include <string>

#include "tests/rtl-cosim/bench_support.hpp"

namespace pqvp::test::mckeycutter {

struct Job {
  u32 command = 0;
  u32 set = 0;
  u32 source = 0;
  u32 destination = 0;
  u32 public_key = 0;
  u32 count = 0;
  u32 seeds = 0;
  u32 run_bits = 0;
};

// One implementation of Mckeycutter, driven through its links, with a RAM of its own.
class LinkBench final : private MemoryTarget {
 public:
  static constexpr u32 kRam = 0x8000'0000;
  static constexpr u32 kRamBytes = 0x20'0000;
  static constexpr u32 kRamEnd = kRam + kRamBytes;
  static constexpr char kUnwritten = '\xa5';

  explicit LinkBench(Implementation implementation, const CosimOptions& options = {},
                     std::string_view plugin = "mckeycutter", const Settings& changes = {});

  Block& block() { return *block_; }
  u64 counter(std::string_view name) const;

  // Each is requested in `cycle`, which then moves on to the one after the grant.
  std::optional<u32> access(Access kind, u32 offset, std::span<u8> data);
  u32 read(u32 offset);
  void write(u32 offset, u32 value);

  void start(const Job& job);
  void pass(u64 cycles);
  // Returns the cycles until the block is idle.
  u64 wait();
  u64 run(const Job& job);

  void store(u32 address, std::string_view bytes);
  std::string load(u32 address, std::size_t size) const;

  u64 cycle = 0;
  u64 bytes_written = 0;  // By DMA.
  u64 transfers = 0;
  std::function<u32(u32 address)> ram_wait;

 private:
  static AddressRange addresses() { return {kRam, kRamBytes}; }
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 at) override;
  bool debug_transfer(Access /*access*/, u32 /*address*/, std::span<u8> /*data*/) override {
    return false;
  }

  std::string ram_;
  std::unique_ptr<Block> block_;
};

// Makes a job whose buffers lie in RAM and do not overlap.
Job key_job(u32 command, u32 set = 0);
Job sort_job(u32 count, u32 run_bits);

// Like a cache: a long wait for the first word of some lines.
u32 cache_like_wait(u32 address);

}  // namespace pqvp::test::mckeycutter
