#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <functional>
#include <memory>
#include <systemc>
#include <tlm>
#include <vector>

#include "models/common/block.hpp"
#include "models/common/errors.hpp"
#include "models/core/engine_options.hpp"
#include "models/core/hart/hart.hpp"
#include "models/core/offload_router.hpp"
#include "models/core/profile/profile.hpp"
#include "models/tlm/dmi_cache.hpp"

namespace pqvp::core {

class Engine;
using pqvp::AccessObserver;

struct CoreConfig {
  TimingModel timing = TimingModel::Cv32e40p;
  sc_core::sc_time clock_period{10, sc_core::SC_NS};
  u32 reset_pc = 0x80000000;
  Extensions extensions = 0;
  EngineOptions engine;
  u64 quantum = 100'000;  // The most cycles that the core runs ahead of the kernel.
  u64 max_cycles = kNever;
  // Runs past other modules' events, up to the end of TLM-2.0's global quantum, or for `quantum`
  // cycles if that is zero. Interrupts then arrive up to a quantum late.
  bool uses_global_quantum = false;
  // Fetches by b_transport where there is no DMI, and so pays the memory's delay. Otherwise that is
  // left for memories without debug transport, and all others give their code for free.
  bool times_all_fetches = false;
  Protection protection;
  // Wait states and ports, on top of any delay that the socket's targets add. Any that cost time
  // need TimingModel::Cv32e40p.
  std::vector<MemoryTiming> memories;
  InstructionCacheConfig instruction_cache;
};

// The loosely-timed RV32 core. It runs ahead of the kernel, but by default never past the
// kernel's next event, so an interrupt lands on the same instruction whatever the quantum.
class Core final : public sc_core::sc_module, private HartPort {
 public:
  Core(const sc_core::sc_module_name& name, const CoreConfig& config);
  ~Core() override;

  tlm_utils::simple_initiator_socket<Core> socket{"socket"};
  // Any number of coprocessors, which are offered an instruction in the order of their binding.
  OffloadRouter::Socket offload_socket{"offload_socket"};
  // A line that is not bound stays low.
  sc_core::sc_in<bool> software_interrupt{"software_interrupt"};
  sc_core::sc_in<bool> timer_interrupt{"timer_interrupt"};
  sc_core::sc_in<bool> external_interrupt{"external_interrupt"};

  // What the `time` CSR reads, given how far the core is ahead of the kernel.
  std::function<u64(const sc_core::sc_time& ahead)> read_time;
  // The bits of mip that the kernel's pending events can raise.
  std::function<u32()> timed_interrupts = [] { return ~0U; };
  // Those that something outside the kernel can raise. It must keep a call of pause_at pending.
  std::function<u32()> outside_interrupts = [] { return 0U; };
  // Called at least once a quantum.
  std::function<void()> on_quantum;
  // Called once, when the hart has halted.
  std::function<void()> on_halt = sc_core::sc_stop;
  // Called when the hart has been reset, and the kernel has caught up with it.
  std::function<void()> on_reset;

  void attach(HostServices& host) { hart_.attach(host); }
  // A coprocessor without a socket. It is offered instructions before those on the socket.
  void attach(OffloadTarget& target) { coprocessors_.attach(target, false); }
  // The same for the vector unit.
  void attach_vector(OffloadTarget& unit);
  // Loads and stores at `addresses` go straight to `target`, in place of any other at that base.
  // Its block must not have its own time. A cache becomes the main window, and tells `observer` of
  // its transfers. Without one, the main window is the first writable PlainMemory, or else the
  // largest DMI grant without latency.
  void attach(MemoryTarget& target, AddressRange addresses, AccessObserver* observer = nullptr);
  // Loads and stores there try the device's short cut before the socket.
  void attach(QuietDevice device) { hart_.windows().add(std::move(device)); }
  void attach(Shadow& shadow);
  // While it is following, the core runs an instruction at a time, and advances it after each.
  void attach(CycleFollower& follower) { followers_.push_back(&follower); }
  // Reports stores to this range to the host services.
  void watch_stores(AddressRange range);
  // Sends the core's loads and stores that touch these ranges to the slow path, and if either
  // is not empty, all of the coprocessors'. It may send others there too.
  void guard(AddressRange loads, AddressRange stores);
  // For when code or the hart's stops have changed behind its back.
  void forget_code();
  // Has on_quantum called at the first instruction boundary at or past that cycle.
  void pause_at(u64 cycle) { pauses_.insert(cycle); }
  // For on_quantum: lets up to `cycles` pass as if the hart slept, but none past the next event.
  void doze(u64 cycles);
  // From now on, and until the profile is taken.
  void start_profile(Profile profile);
  const Profile& take_profile();
  // Has `counts` filled from now on. They are up to date after each flush_counts().
  void count_executions(ExecutionCounts& counts);
  void flush_counts();
  // Halts the hart after the current instruction.
  void request_halt() { hart_.halt({}); }
  void halt_for(const Mismatch& mismatch);
  void halt_for(const BusFault& fault);
  // Resets the hart after the current instruction.
  void request_reset() {
    if (!hart_.halted()) hart_.halt({.reason = Halt::Reason::Reset});
  }

  // These two are for on_quantum, and act at once.
  void reset();
  // Lets the kernel catch up, then looks at the interrupt lines and at what will happen next.
  void synchronize();
  void set_max_cycles(u64 cycles);

  // For a host service that has scheduled an event: the core looks again before it goes on.
  void notice_events() { hart_.set_deadline(0); }

  // From the next instruction on, `executor` runs the hart; null gives it back to the engine.
  void substitute(Executor* executor);
  // Keeps the hart's history of instructions complete, at some cost in speed.
  void keep_history(bool keeps);

  // Released names, which models/compat/ defines.
  void attach(DataCache& cache, const RamView& ram, AccessObserver* observer = nullptr);
  void keep_trail(bool keeps);

  MemorySystem& memories() { return memories_; }
  const MemorySystem& memories() const { return memories_; }
  Hart& hart() { return hart_; }
  const Hart& hart() const { return hart_; }
  sc_core::sc_time time_of(u64 cycle) const { return clock_.time_of(cycle); }
  sc_core::sc_time local_time() const { return time_of(hart_.state().totals.cycles); }
  Counters counters() const { return counters_from(*this); }
  void list_counters(CounterList& list) const;

 private:
  void before_end_of_elaboration() override;
  void end_of_elaboration() override;
  void run();
  bool is_followed() const;
  bool advance_followers(u64 cycle);
  void run_followed(u64 pause_at);
  void catch_up(u64 cycle);

  const tlm::tlm_dmi* direct_access(u32 address, u32 size);
  void revoke_direct_access(sc_dt::uint64 start, sc_dt::uint64 end);
  void choose_window();
  void set_main_window(RamView memory);
  bool is_block_address(u32 address);

  std::optional<u16> fetch(u32 address) override;
  std::optional<u64> timed_fetch(u32 address, u32& word) override;
  std::optional<u64> transfer(Access access, u32 address, u32 size, u32& value) override;
  OffloadResponse offload(const OffloadRequest& request) override {
    return coprocessors_.offload(request);
  }
  OffloadTarget* direct_coprocessor(u32 instruction) override {
    return coprocessors_.direct_coprocessor(instruction);
  }
  std::vector<const OffloadTarget*> direct_coprocessors() override {
    return coprocessors_.direct_coprocessors();
  }
  u64 time() override;
  u32 possible_interrupts() override {
    return (next_event_ != kNever ? timed_interrupts() : 0) | outside_interrupts() |
           (is_followed() ? interrupt_bit(Cause::ExternalInterrupt) : 0);
  }

  CoreConfig config_;
  Clock clock_;
  MemorySystem memories_;
  Hart hart_;
  std::unique_ptr<Engine> engine_;
  Executor* executor_ = nullptr;
  OffloadRouter coprocessors_{offload_socket, clock_};
  std::vector<CycleFollower*> followers_;
  DmiCache grants_;
  PlainMemory plain_ram_;  // The main window's target, unless that is a cache.
  bool has_attached_ram_ = false;
  std::shared_ptr<MemoryTarget> released_cache_;
  tlm::tlm_generic_payload payload_;
  std::set<u64> pauses_;
  std::unique_ptr<Profiler> profiler_;
  sc_core::sc_signal<bool> unbound_line_{"unbound_line"};
  u64 next_event_ = kNever;
};

}  // namespace pqvp::core
