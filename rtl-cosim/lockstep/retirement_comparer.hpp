#pragma once

#include <deque>

#include "models/core/hart/hart.hpp"
#include "rtl-cosim/hart/bus_responder.hpp"
#include "rtl-cosim/hart/core_ports.hpp"

namespace pqvp::hart {

// Lockstep for the core. The model executes each instruction that the RTL retires, with
// the platform's answers replayed, and this throws Mismatch at the first difference. The RTL
// decides when an interrupt lands and what a counter reads.
class RetirementComparer final : private core::HartPort, private core::HostServices {
 public:
  // Starts in the state of `leader`, the platform's hart. On a core without CV-X-IF, every unknown
  // instruction is illegal. With `starts_unknown`, a register holds what the RTL first reads from
  // it.
  RetirementComparer(core::Hart& leader, bool core_offloads, bool core_has_vector,
                     const CosimOptions& options, bool starts_unknown);

  // What the RTL has done on its ports, ahead of retiring it.
  void saw_fetch(const BusTransfer& fetch);
  void saw_transfer(const BusTransfer& transfer) { transfers_.push_back(transfer); }
  void saw_offload(const OffloadRequest& request, const OffloadResponse& response,
                   const core::Demand& demand) {
    offloads_.push_back({request, response, demand});
  }
  void saw_host_call(u32 result) { host_result_ = result; }
  void saw_code_fence(u64 cycles) { model_.state().totals.cycles += cycles; }
  void saw_skip(u64 cycles) { model_.state().totals.cycles += asleep_since_ ? 0 : cycles; }
  void saw_interrupt_lines(u32 mip);

  void check(const Rvfi& retired, const core::Instruction& in);
  // Once the RTL has retired all that it began.
  void check_nothing_is_left() const;
  void check_cycles() const;

 private:
  struct Fetched {
    u32 address = 1;
    std::array<u32, 2> versions{};  // Code may be rewritten between a fetch and its retirement.
  };
  struct Offloaded {
    OffloadRequest request;
    OffloadResponse response;
    core::Demand demand;
  };
  struct Moved {
    u32 address = 0;
    u32 size = 0;
    u32 value = 0;
  };

  void follow_interrupt(const Rvfi& retired);
  void check_encoding(u32 pc, const core::Instruction& in) const;
  void check_operands(const RvfiOperands& operands);
  void execute(const Rvfi& retired, const core::Instruction& in);
  u32 bits_from_rtl(u32 csr) const;
  void check_trap(const Rvfi& retired) const;
  void check_result(const Rvfi& retired, const core::Instruction& in);
  void check_reported_access(const RvfiOperands& operands) const;
  std::optional<u64> replay(Access access, u32 address, u32 size, u32& value);

  std::optional<u16> fetch(u32 address) override { return leader_.port().fetch(address); }
  std::optional<u64> timed_fetch(u32 address, u32& word) override {
    return leader_.port().timed_fetch(address, word);
  }
  std::optional<u64> transfer(Access access, u32 address, u32 size, u32& value) override;
  bool upper_word_failed(u32 /*address*/) override { return lower_word_moved_; }
  OffloadResponse offload(const OffloadRequest& request) override;
  u64 time() override { return leader_.port().time(); }
  u32 possible_interrupts() override { return ~0U; }
  std::optional<u32> host_call(u32 /*operation*/, u32 /*argument*/) override {
    return std::exchange(host_result_, std::nullopt);
  }

  core::Hart& leader_;
  bool core_offloads_;
  const CosimOptions& options_;
  const CoreQuirks& quirks_ = options_.core;
  u32 unknown_registers_;  // A bit for each.
  // The model works out its waits for slow and shared memories by itself, on this copy of them.
  std::optional<core::MemorySystem> memories_;
  core::Hart model_;
  u64 first_cycle_;
  std::array<Fetched, 64> fetched_;
  std::deque<BusTransfer> transfers_;
  std::deque<Offloaded> offloads_;
  std::optional<u32> host_result_;

  // Of the instruction in hand.
  std::array<Moved, 2> moved_;  // Read, then written.
  bool lower_word_moved_ = false;
  u8 destination_ = 0;

  std::optional<u64> order_;
  bool trapped_ = false;
  bool follows_code_fence_ = false;
  bool has_waited_for_code_ = false;
  std::optional<u64> asleep_since_;
  u32 lines_ = 0;
  std::array<u32, 4> lines_lately_{};  // Those that were high, for each of the last retirements.
  unsigned retired_since_halt_ = 0;
  unsigned overdue_ = 0;
  u64 disruptions_ = 0;
};

}  // namespace pqvp::hart
