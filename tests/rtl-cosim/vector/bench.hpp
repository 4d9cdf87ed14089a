#pragma once

#include <functional>
#include <vector>

#include "models/common/vector_encoding.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/rtl-cosim/vector/mnemonics.hpp"

namespace pqvp::test::vector {

using Words = std::vector<u32>;

inline constexpr u32 kRegisterWords = 4;
inline constexpr u32 kFileWords = 32 * kRegisterWords;

// The fields of vtype.
inline constexpr u32 kM2 = 1, kM4 = 2, kM8 = 3, kMf8 = 5, kMf4 = 6, kMf2 = 7;
inline constexpr u32 kE8 = 0, kE16 = 8, kE32 = 16, kE64 = 24;

inline constexpr u32 kCsrrw = 1, kCsrrs = 2, kCsrrwi = 5, kCsrrsi = 6, kCsrrci = 7;

constexpr u32 csr_access(u32 funct3, u32 csr, u32 rs1) {
  return csr << 20 | rs1 << 15 | funct3 << 12 | 1U << 7 | 0x73;
}
constexpr u32 vsetvli(u32 rd, u32 rs1, u32 vtype) {
  return vtype << 20 | rs1 << 15 | rd << 7 | 0x7057;
}
constexpr u32 vsetivli(u32 avl, u32 vtype) { return vsetvli(1, avl, 0xc00 | vtype); }
constexpr u32 vsetvl(u32 rd, u32 rs1) { return vsetvli(rd, rs1, 0x802); }

u32 encode(std::string_view name, u32 vd, u32 vs2, u32 vs1, bool masked = false);

// The settings that are parameters of the RTL.
struct Shape {
  u32 vlen = 128;
  u32 lanes = 4;
  u32 port_width = 32;
};

// One implementation of the vector unit, driven through its links, with a RAM of its own.
class Bench final : private MemoryTarget {
 public:
  static constexpr u32 kRam = 0x8000'0000;
  static constexpr u32 kRamBytes = 0x4000;

  explicit Bench(Implementation implementation, CosimOptions options = {},
                 std::string_view plugin = "vector", Shape shape = {});

  Block& block() { return *block_; }
  OffloadResponse run(u32 instruction, u32 rs1 = 0, u32 rs2 = 0);
  // Returns vl.
  u32 configure(u32 vtype, u32 avl) { return run(vsetvl(1, 1), avl, vtype).result; }
  u32 csr(u32 number) { return run(csr_access(kCsrrs, number, 0)).result; }

  // Words of the register file, from the start of a register on.
  void set(u32 first, const Words& words);
  Words get(u32 first, std::size_t words = kRegisterWords) const;

  const u32 register_words;
  std::vector<u8> ram;  // At first, each byte is the low byte of its address.
  std::function<u32()> ram_wait;
  AddressRange hole;  // These words of RAM answer with a bus error.
  u64 transfers = 0;

 private:
  static AddressRange addresses() { return {kRam, kRamBytes}; }
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 at) override;
  bool debug_transfer(Access /*access*/, u32 /*address*/, std::span<u8> /*data*/) override {
    return false;
  }

  std::unique_ptr<Block> block_;
};

}  // namespace pqvp::test::vector
