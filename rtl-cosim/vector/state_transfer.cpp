#include "rtl-cosim/vector/state_transfer.hpp"

#include "models/common/vector_encoding.hpp"

namespace pqvp::vector {
namespace {

// With x1 as rs1 and rd, and x2 as rs2. The register group or the CSR is yet to be added.
constexpr u32 kStoreEight = 0xe2808027;  // vs8r.v
constexpr u32 kLoadEight = 0xe2808007;   // vl8re8.v
constexpr u32 kSetLength = 0x8020f0d7;   // vsetvl
constexpr u32 kReadCsr = 0x000020f3;     // csrrs, with x0 as rs1
constexpr u32 kWriteCsr = 0x000090f3;    // csrrw

constexpr u32 kRegisterCount = 32;

}  // namespace

void StateTransfer::move_registers(u32 instruction, std::span<u32> words) const {
  const std::span memory(reinterpret_cast<u8*>(words.data()), words.size_bytes());
  for (u32 first = 0; first < kRegisterCount; first += 8) {
    run_({instruction | first << 7, {first * register_bytes_}}, memory);
  }
}

std::vector<u32> StateTransfer::save() const {
  std::vector<u32> words(kRegisterCount * register_bytes_ / 4);
  const u32 vstart = run_({kWriteCsr | kVstart << 20, {0}}, {});
  move_registers(kStoreEight, words);
  if (vstart != 0) run_({kWriteCsr | kVstart << 20, {vstart}}, {});
  for (const u32 csr : {kVtype, kVl, kVstart, kVcsr})
    words.push_back(run_({kReadCsr | csr << 20}, {}));
  return words;
}

void StateTransfer::load(std::span<const u32> state) const {
  const std::span csrs = state.last(4);
  std::vector<u32> words(state.begin(), state.end() - 4);
  run_({kSetLength, {csrs[1], csrs[0]}}, {});
  move_registers(kLoadEight, words);
  run_({kWriteCsr | kVcsr << 20, {csrs[3]}}, {});
  run_({kWriteCsr | kVstart << 20, {csrs[2]}}, {});
}

}  // namespace pqvp::vector
