#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "models/core/hart/context.hpp"
#include "models/core/hart/observer.hpp"
#include "models/core/hart/trap_watch.hpp"

namespace pqvp::core {

// The platform, as the hart sees it.
class HartPort {
 public:
  virtual ~HartPort() = default;

  // Takes no time and has no side effects, since the engines read ahead.
  virtual std::optional<u16> fetch(u32 address) = 0;
  // Reads the aligned word at `address` for code that `fetch` cannot reach. This and `transfer`
  // return their wait cycles, or nothing for a bus error.
  virtual std::optional<u64> timed_fetch(u32 /*address*/, u32& /*word*/) { return std::nullopt; }
  // An access outside the hart's windows.
  virtual std::optional<u64> transfer(Access access, u32 address, u32 size, u32& value) = 0;
  // After a bus error on an access from `address` across a word boundary: whether the upper word
  // caused it. Unless the port knows better, it did if there is memory at the lower one.
  virtual bool upper_word_failed(u32 address) { return fetch(address & ~1U).has_value(); }
  virtual OffloadResponse offload(const OffloadRequest& request) = 0;
  // The coprocessor that alone would be offered this instruction, if an engine may call it.
  virtual OffloadTarget* direct_coprocessor(u32 /*instruction*/) { return nullptr; }
  // Something that differs whenever the answers of direct_coprocessor() may.
  virtual std::vector<const OffloadTarget*> direct_coprocessors() { return {}; }
  // The platform's mtime at the hart's current cycle.
  virtual u64 time() = 0;
  // The bits of mip that can still be set while the hart is idle.
  virtual u32 possible_interrupts() = 0;
};

// Services of the simulator that firmware asks for. They take no simulated time.
class HostServices {
 public:
  virtual ~HostServices() = default;

  // A semihosting call. Returns the new a0, or nothing to make it an ordinary breakpoint.
  virtual std::optional<u32> host_call(u32 /*operation*/, u32 /*argument*/) { return std::nullopt; }
  virtual void begin_region(u32 /*name_address*/) {}
  virtual void end_region() {}
  virtual void watched_store(u32 /*address*/, u32 /*size*/) {}
  // Called when the hart can make no more progress: the last chance to act on what it has stored.
  virtual void stuck() {}
};

// Whatever runs the hart's instructions: an engine, or RTL.
class Executor {
 public:
  virtual ~Executor() = default;
  // Runs until the hart halts or meets its deadline, or until soon after cycle `pause_at`. Where it
  // pauses has no effect on what the hart does.
  virtual void run(u64 pause_at) = 0;
  // These cycles have been added to the hart's totals without running it.
  virtual void skipped(u64 /*cycles*/) {}
};

// An RV32 hart, one instruction at a time. This is the slow path: the
// engines come here for whatever is rare, and for the last instructions before a deadline.
class Hart {
 public:
  Hart(HartPort& port, TimingModel timing, u32 reset_pc, Extensions extensions = 0,
       Protection protection = {});
  Hart(const Hart&) = delete;
  Hart& operator=(const Hart&) = delete;

  HartState& state() { return context_.hart; }
  const HartState& state() const { return context_.hart; }
  Context& context() { return context_; }
  WindowTable& windows() { return context_.windows; }
  CsrFile& csrs() { return csrs_; }
  const CsrFile& csrs() const { return csrs_; }
  void attach(HostServices& host) { host_ = &host; }
  // Makes the hart wait for slow and shared memories. Call it before anything runs.
  void attach(MemorySystem& memories);
  FrontEnd* front_end() const { return context_.front_end; }
  // Observers are called in reverse order of attachment.
  void attach(Observer& observer) { observers_.insert(observers_.begin(), &observer); }
  void attach(StackListener& listener) { stack_listener_ = &listener; }
  // While any observer wants it, every instruction takes the slow path.
  void step_singly_for(const Observer& observer, bool wanted);
  bool steps_singly() const { return !single_steppers_.empty(); }
  // Instructions at these addresses take the slow path, once the engine drops its superblocks.
  std::set<u32>& stops() { return stops_; }
  Extensions extensions() const { return csrs_.extensions(); }
  std::optional<u32>& reservation() { return state().reservation; }

  // Whether a coprocessor may load or store for this instruction. The PMP cannot check that, so
  // such an instruction is illegal while the CSRs say that the hart is confined.
  bool offload_reaches_memory(u32 instruction) const;
  // Tells which instructions, other than the vector unit's, are known not to.
  std::function<bool(u32 instruction)> offload_leaves_memory_alone;

  // The cycle at which something may change outside. No instruction starts at or after it.
  u64 deadline() const { return deadline_; }
  void set_deadline(u64 cycle) { deadline_ = cycle; }

  // While `flag` is set, an executor pauses as soon as it can. A signal handler may set it.
  void pause_when(const std::atomic<bool>& flag) { pause_flag_ = &flag; }
  // Whether an executor that must pause at cycle `pause_at` may keep running.
  bool runs_on(u64 pause_at) const {
    return !halt_ && state().totals.cycles < std::min(pause_at, deadline_) &&
           !pause_flag_->load(std::memory_order_relaxed);
  }

  const std::optional<Halt>& halted() const { return halt_; }
  void halt(Halt why);
  // For a debugger: forgets the halt, so that the hart goes on from where it is.
  void resume();
  bool awaits_reset() const { return halt_ && halt_->reason == Halt::Reason::Reset; }
  // Starts again at `pc` with the registers and CSRs of power-on. The totals run on.
  void reset(u32 pc);

  // Takes an interrupt or goes on idling, if either is due, and returns whether it did.
  bool attend() { return (idle_ != Idle::No || csrs_.interrupt_due()) && attend_now(); }
  // Empty if the instruction cannot be fetched, or only by a timed fetch.
  std::optional<Instruction> fetch(u32 pc);
  // Like decode(), but it remembers recent answers.
  const Instruction& decoded(u32 encoding) {
    if (is_compressed(encoding)) encoding &= 0xffff;
    Instruction& known = decoded_[(encoding * 0x9e3779b1U >> 16) % kDecodedInstructions];
    if (known.encoding != encoding) known = decode(encoding, extensions());
    return known;
  }
  // Whether the PMP lets the hart fetch an instruction there.
  bool may_fetch(u32 pc, u32 length) const {
    return context_.pmp == nullptr || context_.pmp->may_fetch(pc, length);
  }
  void step();
  // Executes `in`, which is the instruction at the program counter.
  void execute(const Instruction& in) {
    observers_.empty() && context_.profiler == nullptr ? perform(in) : perform_observed(in);
  }

  // Whether a fence.i has run since the last call.
  bool take_code_fence() { return std::exchange(code_fenced_, false); }
  // For a debugger's write: has the engine drop what was rewritten, as fence.i does, in no time.
  void request_code_fence() { code_fenced_ = true; }

  // Building blocks for an executor, such as RTL, that runs the instructions by itself.
  HartPort& port() { return port_; }
  HostServices& host() { return *host_; }
  TrapWatch& trap_watch() { return trap_watch_; }
  // These three add the wait that they return to the totals. The request is `delay` cycles away.
  std::optional<u64> transfer(Access access, u32 address, u32 size, u32& value, u64 delay = 0);
  OffloadResponse offload(const OffloadRequest& request);
  u64 fence_code();
  // The last instruction offered, if it was rejected.
  std::optional<u32> rejected() const { return rejected_; }
  void after_store(u32 address, u32 size);
  // Serves the 32-bit ebreak at `pc` if it is a host call, and returns the new a0.
  std::optional<u32> call_host(u32 pc);
  void raise(Cause cause, u32 value);
  // Halts if the handler of `trap` cannot work, and returns whether it did.
  bool halt_unless_handled(Trap trap, u32 handler);
  void fall_asleep() { idle_ = Idle::Asleep; }
  // Ends the wait in a wfi or in a jump to itself.
  void wake() { idle_ = Idle::No; }
  void give_up(Halt::Reason reason);

 private:
  static constexpr std::size_t kDecodedInstructions = 4096;
  enum class Idle : u8 { No, Asleep, Spinning };

  std::optional<Instruction> fetch_anywhere(u32 pc, u32& failed_at);
  void perform(const Instruction& in);
  void perform_observed(const Instruction& in);
  template <class Work>
  void charge_to(u32 pc, Work work);
  bool attend_now();
  void idle_or_take_interrupt();
  void sleep();
  void spin();
  void retire(const Instruction& in, u32 result, u64 stall = 0);
  void note_sp(const Instruction& in, u32 result);
  void jump(const Instruction& in, u32 target);
  void account(const Instruction& in, bool branch_taken);

  u32 request_delay(const Instruction& in) const {
    return state().timing.request_delay(in, state().pc, state().pipeline);
  }
  bool permits(Access access, u32 address, u32 size) const {
    return context_.pmp == nullptr || context_.pmp->permits(access, address, size);
  }
  std::optional<u64> move_data(Access access, u32 address, u32 size, u32& value, u64 delay);
  u32 failed_part(u32 address, u32 size);
  void execute_load(const Instruction& in);
  void execute_store(const Instruction& in);
  void execute_atomic(const Instruction& in);
  void execute_csr(const Instruction& in);
  void execute_ebreak(const Instruction& in);
  void execute_privileged(const Instruction& in);
  bool may_offer(u32 instruction);
  void execute_offload(const Instruction& in);

  Context context_;
  CsrFile csrs_;
  HartPort& port_;
  HostServices no_host_;
  HostServices* host_ = &no_host_;
  std::vector<Observer*> observers_;
  StackListener* stack_listener_ = nullptr;
  std::set<const Observer*> single_steppers_;
  std::set<u32> stops_;
  // Recently decoded instructions, by a hash of their encoding.
  std::vector<Instruction> decoded_ = std::vector<Instruction>(kDecodedInstructions);
  std::optional<FrontEnd> front_end_;
  TrapWatch trap_watch_;
  std::optional<Halt> halt_;
  std::optional<u32> rejected_;
  u32 failed_at_ = 0;  // The address of the last bus error in a window.
  u64 deadline_ = kNever;
  std::atomic<bool> never_set_ = false;
  const std::atomic<bool>* pause_flag_ = &never_set_;
  Idle idle_ = Idle::No;
  Instruction spinning_on_;
  u8 written_ = 0;  // The register that the last instruction wrote.
  bool code_fenced_ = false;
};

}  // namespace pqvp::core
