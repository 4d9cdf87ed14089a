#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <functional>
#include <systemc>
#include <tlm>
#include <vector>

#include "models/common/block.hpp"
#include "models/core/engine/engine.hpp"
#include "models/core/profile/profiler.hpp"

namespace pqvp::core {

struct CoreConfig {
  TimingModel timing = TimingModel::Cv32e40p;
  sc_core::sc_time clock_period{10, sc_core::SC_NS};
  u32 reset_pc = 0x80000000;
  u8 extensions = 0;
  EngineOptions engine;
  u64 quantum = 100'000;  // The most cycles that the core runs ahead of the kernel.
  u64 max_cycles = kNever;
};

// The loosely-timed RV32IMAC core. It runs ahead of the kernel, but never past the kernel's next
// event, so an interrupt lands on the same instruction whatever the quantum.
class Core final : public sc_core::sc_module, private HartPort {
 public:
  Core(const sc_core::sc_module_name& name, const CoreConfig& config);

  tlm_utils::simple_initiator_socket<Core> socket{"socket"};
  sc_core::sc_in<bool> software_interrupt{"software_interrupt"};
  sc_core::sc_in<bool> timer_interrupt{"timer_interrupt"};
  sc_core::sc_in<bool> external_interrupt{"external_interrupt"};

  // What the `time` CSR reads, given how far the core is ahead of the kernel.
  std::function<u64(const sc_core::sc_time& ahead)> read_time;
  // The bits of mip that the kernel's pending events can raise.
  std::function<u32()> timed_interrupts = [] { return ~0U; };
  // Called at least once a quantum.
  std::function<void()> on_quantum;
  // Called once, when the hart has halted.
  std::function<void()> on_halt = sc_core::sc_stop;

  // Instructions that the core does not know are offered to each target in turn.
  void attach(OffloadTarget& target) { offload_targets_.push_back(&target); }
  // Vector instructions go to this one alone, and mstatus gains VS.
  void attach_vector(OffloadTarget& unit);
  void attach(HostServices& host) { hart_.attach(host); }
  // Loads and stores in `ram` go straight to `cache`, and instruction fetches past it.
  void attach(DataCache& cache, const RamView& ram, AccessObserver* observer = nullptr);
  // Loads and stores at `addresses` go straight to `block`, which must have no events.
  void attach(MappedTarget& block, AddressRange addresses);
  // Reports stores to this range to the host services.
  void watch_stores(AddressRange range);
  // Sends the core's loads and stores that touch these ranges to the precise path, and if either
  // is not empty, all of the vector unit's. It may send others there too.
  void guard(AddressRange loads, AddressRange stores);
  // For when code or the hart's stops have changed behind its back.
  void forget_code() { engine_.invalidate(); }
  // Has on_quantum called at the first instruction boundary at or past that cycle.
  void pause_at(u64 cycle) { pauses_.insert(cycle); }
  // From now on, and until the profile is taken.
  void start_profile(Profile profile);
  const Profile& take_profile();
  // Halts the hart after the current instruction.
  void request_halt() { hart_.halt({}); }

  // For a host service that has scheduled an event: the core looks again before it goes on.
  void notice_events() { hart_.set_deadline(0); }

  // From the next instruction on, `executor` runs the hart; null gives it back to the engine.
  void substitute(Executor* executor);
  // Keeps the hart's trail complete, at some cost in speed.
  void keep_trail(bool keeps);

  Hart& hart() { return hart_; }
  const Hart& hart() const { return hart_; }
  sc_core::sc_time time_of(u64 cycle) const;
  sc_core::sc_time local_time() const { return time_of(hart_.state().totals.cycles); }
  Counters counters() const;

 private:
  void run();
  void synchronize();
  u64 cycles_in(const sc_core::sc_time& time) const;

  const tlm::tlm_dmi* direct_access(u32 address, u32 size);
  void revoke_direct_access(sc_dt::uint64 start, sc_dt::uint64 end);
  void choose_window();

  std::optional<u16> fetch(u32 address) override;
  std::optional<u64> transfer(Access access, u32 address, u32 size, u32& value) override;
  OffloadResponse offload(const OffloadRequest& request) override;
  u64 time() override;
  u32 possible_interrupts() override { return next_event_ != kNever ? timed_interrupts() : 0; }

  CoreConfig config_;
  Hart hart_;
  Engine engine_;
  Executor* executor_ = &engine_;
  std::vector<OffloadTarget*> offload_targets_;
  std::vector<tlm::tlm_dmi> grants_;
  tlm::tlm_generic_payload payload_;
  std::set<u64> pauses_;
  std::optional<Profiler> profiler_;
  u64 next_event_ = kNever;
};

}  // namespace pqvp::core
