#pragma once

#include <array>
#include <optional>
#include <string>

#include "models/core/hart/events.hpp"
#include "models/core/hart/pmp.hpp"
#include "models/core/hart/trap.hpp"
#include "models/core/isa/isa.hpp"

namespace pqvp::core {

// The name of any standard CSR, even one that this core lacks; otherwise the number in hexadecimal.
std::string csr_name(u32 number);
// Whether an access flushes the CV32E40P's pipeline.
bool is_slow_csr(u32 number);
// Whether it exists on every core, and only holds what traps and interrupts use.
bool is_plain_csr(u32 number);
// Whether it is a half of the count of cycles, of time or of instructions.
bool is_running_clock(u32 number);
// For a half of a counter, the number of the other half.
std::optional<u32> other_half_of(u32 number);
constexpr bool is_read_only_csr(u32 number) { return bits(number, 11, 10) == 3; }

// The values of mstatus.VS, and Absent for a core without a vector unit.
enum class VectorStatus : u8 { Off, Initial, Clean, Dirty, Absent };

// The optional parts of the privileged architecture.
struct Protection {
  bool any() const { return pmp_regions != 0 || user_mode; }

  u8 pmp_regions = 0;
  bool user_mode = false;
};

// The CSRs and the privilege level. Counters are worked out from the hart's totals when they are
// read.
class CsrFile {
 public:
  explicit CsrFile(const Totals& totals, Extensions extensions = 0, Protection protection = {});

  Extensions extensions() const { return extensions_; }
  Protection protection() const { return {static_cast<u8>(pmp_.entries()), has_user_mode_}; }
  Pmp& pmp() { return pmp_; }
  const Pmp& pmp() const { return pmp_; }

  Privilege privilege() const { return privilege_; }
  // A level that the core lacks is ignored.
  void set_privilege(Privilege level);
  // The level at which loads and stores are checked, which mstatus.MPRV may lower.
  Privilege data_privilege() const {
    return modifies_privilege_ ? previous_privilege_ : privilege_;
  }
  // Whether a load or store needs a PMP entry that permits it.
  bool is_confined() const { return pmp_.entries() != 0 && data_privilege() == Privilege::User; }
  // Whether the level is high enough for this CSR, and for wfi.
  bool may_access(u32 number) const;
  bool may_wait() const { return privilege_ == Privilege::Machine || !traps_wfi_; }

  // Empty if there is no such CSR. `time` is the platform's mtime.
  std::optional<u32> read(u32 number, u64 time) const;
  void write(u32 number, u32 value);
  // Returns to the values of power-on, with the counters at zero.
  void reset();

  void set_interrupt_lines(u32 mip) { mip_ = mip; }
  u32 interrupt_lines() const { return mip_; }
  // An enabled interrupt ends a wfi even if mstatus.MIE is clear.
  bool wake_up_pending() const { return (mip_ & mie_) != 0; }
  u32 wake_up_enables() const { return mie_; }
  u32 interrupt_enables() const { return takes_interrupts() ? mie_ : 0; }
  bool interrupt_due() const { return wake_up_pending() && takes_interrupts(); }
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

  bool takes_interrupts() const { return global_enable_ || privilege_ == Privilege::User; }
  Privilege lowest_privilege() const {
    return has_user_mode_ ? Privilege::User : Privilege::Machine;
  }
  u32 misa() const;
  u32 mstatus() const;
  void set_mstatus(u32 value);
  u64 selected_events(u32 index) const;
  u64 counter(u32 index) const;
  void set_counter(u32 index, u64 value);
  void set_inhibit(u32 mask);

  const Totals& totals_;
  Extensions extensions_;
  bool has_user_mode_;
  Privilege privilege_ = Privilege::Machine;
  Privilege previous_privilege_ = lowest_privilege();
  bool modifies_privilege_ = false;
  bool traps_wfi_ = false;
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
  u32 mcounteren_ = 0;
  u32 inhibit_ = 0;
  std::array<PerformanceCounter, 32> counters_{{{.events = 1}, {}, {.events = 2}}};
  Pmp pmp_;
};

}  // namespace pqvp::core
