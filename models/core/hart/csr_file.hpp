#pragma once

#include <array>
#include <optional>
#include <string>

#include "models/core/hart/events.hpp"
#include "models/core/hart/trap.hpp"

namespace pqvp::core {

// The name of any standard CSR, even one that this core lacks; otherwise the number in hexadecimal.
std::string csr_name(u32 number);
// Whether an access flushes the CV32E40P's pipeline.
bool is_slow_csr(u32 number);
// For a half of a counter, the number of the other half.
std::optional<u32> other_half_of(u32 number);
constexpr bool is_read_only_csr(u32 number) { return bits(number, 11, 10) == 3; }

// The values of mstatus.VS, and Absent for a core without a vector unit.
enum class VectorStatus : u8 { Off, Initial, Clean, Dirty, Absent };

// The machine-mode CSRs. Counters are worked out from the hart's totals when they are read.
class CsrFile {
 public:
  explicit CsrFile(const Totals& totals) : totals_(totals) {}

  // Empty if there is no such CSR. `time` is the platform's mtime.
  std::optional<u32> read(u32 number, u64 time) const;
  void write(u32 number, u32 value);

  void set_interrupt_lines(u32 mip) { mip_ = mip; }
  u32 interrupt_lines() const { return mip_; }
  // An enabled interrupt ends a wfi even if mstatus.MIE is clear.
  bool wake_up_pending() const { return (mip_ & mie_) != 0; }
  u32 wake_up_enables() const { return mie_; }
  u32 interrupt_enables() const { return global_enable_ ? mie_ : 0; }
  bool interrupt_due() const { return global_enable_ && wake_up_pending(); }
  Cause most_urgent_interrupt() const;

  VectorStatus& vector_status() { return vector_status_; }
  bool has_vector() const { return vector_status_ != VectorStatus::Absent; }

  u32 handler_for(Cause cause) const;
  void enter(const Trap& trap);
  // Does an mret, and returns where it goes.
  u32 leave();

 private:
  // Index 0 is mcycle, 2 is minstret, and 3 to 31 are the mhpmcounters.
  struct PerformanceCounter {
    u32 events = 0;
    u64 value = 0;  // Its value when the selected events' total was `since`.
    u64 since = 0;
  };

  u64 selected_events(u32 index) const;
  u64 counter(u32 index) const;
  void set_counter(u32 index, u64 value);
  void set_inhibit(u32 mask);

  const Totals& totals_;
  bool global_enable_ = false;
  bool previous_enable_ = false;
  VectorStatus vector_status_ = VectorStatus::Absent;
  u32 mie_ = 0;
  u32 mip_ = 0;
  u32 mtvec_ = 0;
  u32 mscratch_ = 0;
  u32 mepc_ = 0;
  u32 mcause_ = 0;
  u32 mtval_ = 0;
  u32 inhibit_ = 0;
  std::array<PerformanceCounter, 32> counters_{{{.events = 1}, {}, {.events = 2}}};
};

}  // namespace pqvp::core
