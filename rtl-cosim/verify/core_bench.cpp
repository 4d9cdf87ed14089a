#include <fmt/format.h>

#include <cstring>
#include <map>

#include "models/common/registers.hpp"
#include "models/common/vector_encoding.hpp"
#include "models/core/verification/assembler.hpp"
#include "models/core/verification/frame.hpp"
#include "models/core/verification/hart_coverage.hpp"
#include "rtl-cosim/hart/rtl_core.hpp"
#include "rtl-cosim/verify/bench.hpp"

namespace pqvp::verify {
namespace {

namespace frame = core::frame;

constexpr u32 kLongestSleep = 48;
constexpr u64 kCyclesToFallAsleep = 32;
constexpr u64 kMostCyclesForStep = 20'000;

// Takes the place of the platform around a core, for one trial: a memory, the handler's device, the
// interrupt lines, the host, and a coprocessor that answers at random.
class CoreDriver final : private core::HartPort, private core::HostServices {
 public:
  CoreDriver(const Subject& subject, const Trial& trial, Progress& progress)
      : trial_(trial),
        progress_(progress),
        rules_(trial.sequence.settings),
        dice_(trial.memory_seed),
        coverage_(rules_.extensions, rules_.protection, rules_.has_csrs),
        hart_(*this, core::TimingModel::Cv32e40p, frame::kCode, rules_.extensions,
              rules_.protection) {
    lay_out();
    hart_.attach(*this);
    hart_.set_deadline(0);
    if (rules_.has_vector) hart_.csrs().vector_status() = core::VectorStatus::Off;
    if (rules_.wait_states != 0) {
      const std::vector<core::MemoryTiming> timing = {
          {{frame::kCode, frame::kMaxCodeBytes}, rules_.wait_states - 1},
          {frame::kData, rules_.wait_states}};
      log(fmt::format("wait states: {} for code, {} for data", rules_.wait_states - 1,
                      rules_.wait_states));
      hart_.attach(memories_.emplace(timing, core::InstructionCacheConfig()));
    }
    CosimOptions options = trial.options;
    options.core_coverage = &coverage_;
    if (trial.drive == Drive::BackToBack) options.lookahead = &lookahead_;
    options.compares_counters = rules_.is_exact && options.compares_cycles;
    rtl_.emplace(hart_, subject.plugin, true, options, std::vector<AddressRange>());
    rtl_->on_retire = std::bind_front(&CoreDriver::retire, this);
    rtl_->on_left = [this] { has_left_ = true; };
  }
  CoreDriver(const CoreDriver&) = delete;
  CoreDriver& operator=(const CoreDriver&) = delete;
  ~CoreDriver() override {
    progress_.compared = rtl_->compared();
    progress_.coverage = coverage_;
  }

  void run() {
    rtl_->take_over();
    for (const u64& now = hart_.state().totals.cycles; !hart_.halted(); progress_.cycles = now) {
      for (auto due = raises_.begin(); due != raises_.end() && due->first <= now;) {
        lines_ |= due->second;
        due = raises_.erase(due);
      }
      hart_.csrs().set_interrupt_lines(lines_);
      hart_.set_deadline(now + 1);
      rtl_->run(now + 1);
      check_sleep();
      if (std::exchange(has_left_, false) && !hart_.halted()) rtl_->take_over();
      if (now - step_began_ > kMostCyclesForStep + trial_.options.watchdog_cycles) {
        throw Mismatch("core: the RTL hangs: it does not reach the next step");
      }
    }
    if (hart_.halted()->reason != core::Halt::Reason::Requested) {
      throw Mismatch("core: the RTL is stuck in a trap, a loop or a wfi that the program lacks");
    }
    rtl_->finish();
  }

 private:
  void lay_out() {
    code_ = frame::prologue(rules_, dice_);
    for (const std::size_t index : trial_.steps) {
      starts_.push_back(frame::kCode + static_cast<u32>(code_.size()));
      if (const auto* step = std::get_if<step::Code>(&trial_.sequence.steps[index])) {
        code_.insert(code_.end(), step->bytes.begin(), step->bytes.end());
      }
    }
    starts_.push_back(frame::kCode + static_cast<u32>(code_.size()));
    // The core is asked to halt somewhere among these, which do no harm.
    core::Assembler end;
    for (int i = 0; i < 12; ++i) {
      dice_.one_in(2) ? end.store_word(0, 0, frame::kNextStep) : end.set(1, dice_.operand());
    }
    end.jump(0);
    code_.insert(code_.end(), end.bytes.begin(), end.bytes.end());
    code_.resize((code_.size() + 3) / 4 * 4);
    for (u32 i = 0; i < frame::kData.size / 4; ++i) {
      const u32 word = dice_.lanes();
      data_.insert(data_.end(), {u8(word), u8(word >> 8), u8(word >> 16), u8(word >> 24)});
    }
    const std::vector<u8> island = frame::island();
    data_.insert(data_.end(), island.begin(), island.end());
    // In an exact program they stay pending, for mip to show.
    if (rules_.is_exact) lines_ = dice_.word() & core::kInterruptBits;
    time_ = u64{dice_.word()} << 32;
    time_ |= dice_.word();
  }

  void log(std::string line) {
    if (trial_.log != nullptr) trial_.log->push_back(std::move(line));
  }

  // Nothing else would notice a sleep_o that stays low.
  void check_sleep() {
    const core::Totals& totals = hart_.state().totals;
    if (!wfi_ || lines_ != 0 || totals.sleep_cycles != wfi_->sleep_cycles) return wfi_.reset();
    if (totals.cycles - wfi_->cycles > kCyclesToFallAsleep) {
      throw Mismatch("core: sleep_o stays low in a wfi");
    }
  }

  u32 pick_line() { return 8U << 4 * dice_.below(3); }

  void raise(u32 lines, u32 delay) {
    if (!names_interrupts_) lines = only_line_;
    log(fmt::format("raise the lines {:#05x} of mip after {} cycles", lines, delay));
    raises_.emplace(hart_.state().totals.cycles + delay, lines);
  }

  void retire(const hart::Rvfi& retired, const core::Instruction& in) {
    const u64 now = hart_.state().totals.cycles;
    if (std::exchange(is_last_line_transient_, false)) trial_.log->pop_back();
    const bool is_in_steps =
        retired.pc >= starts_.front() && retired.pc - frame::kCode < code_.size();
    while (is_in_steps && progress_.steps + 1 < starts_.size() &&
           starts_[progress_.steps] <= retired.pc) {
      const Step& step = trial_.sequence.steps[trial_.steps[progress_.steps++]];
      step_began_ = now;
      if (std::holds_alternative<step::Reset>(step) && rtl_->can_switch()) {
        log("halt the core, and start it again from its state");
        rtl_->set_leaving(true);
      }
      const auto* const interrupt = std::get_if<step::Interrupt>(&step);
      if (interrupt == nullptr) continue;
      raise(interrupt->lines, interrupt->delay);
    }
    wfi_.reset();
    if (in.kind() == core::Kind::Wfi) {
      raise(pick_line(), dice_.below(kLongestSleep));
      if (shows_sleep_ && retired.traps == 0) wfi_ = hart_.state().totals;
    }
    if (is_in_steps && retired.pc >= starts_.back()) hart_.halt({});
    if (trial_.log != nullptr) log_retirement(retired, in);
    // Lockstep lets any ebreak trap, since a core need not have the ports for a host call.
    if (calls_host_ && retired.traps != 0 && in.kind() == core::Kind::Ebreak && in.length == 4 &&
        hart_.call_host(retired.pc)) {
      throw Mismatch("core: the RTL traps at a host call");
    }
  }

  // Of the handler, only the start shows, and an instruction that fails.
  void log_retirement(const hart::Rvfi& retired, const core::Instruction& in) {
    if (retired.starts_handler != 0) log("the trap handler");
    is_last_line_transient_ =
        retired.pc - frame::kCode < starts_.front() - frame::kCode || retired.pc >= starts_.back();
    std::string line = fmt::format("{:#010x}  {:<28}", retired.pc, disassemble(in, retired.pc));
    for (const u8 reg : {in.rs1, in.rs2 != in.rs1 ? in.rs2 : u8{0}}) {
      if (reg != 0) line += fmt::format("  {}={:#010x}", kRegisterNames[reg], hart_.state().x[reg]);
    }
    if (retired.traps != 0) line += "  -> trap";
    if (retired.rd != 0) line += fmt::format("  -> {:#010x}", retired.rd_value);
    log(line.substr(0, line.find_last_not_of(' ') + 1));
  }

  u8* bytes_at(u32 address, u32 size) {
    for (const RamView view : {RamView{frame::kCode, code_}, RamView{frame::kData.base, data_}}) {
      if (view.contains(address, size)) return view.at(address);
    }
    return nullptr;
  }

  std::optional<u16> fetch(u32 address) override {
    const u8* const half = frame::kData.contains(address, 2) ? nullptr : bytes_at(address, 2);
    return half != nullptr ? std::optional(static_cast<u16>(half[0] | half[1] << 8)) : std::nullopt;
  }

  bool may_store_to(u32 address, u32 size) {
    if (frame::kData.contains(address, size)) return true;
    const u8* const word = size == 2 ? bytes_at(address - 2, 4) : nullptr;
    return word != nullptr && std::memcmp(word, &frame::kPatchable, 4) == 0;
  }

  std::optional<u64> transfer(Access access, u32 address, u32 size, u32& value) override {
    if (address >= frame::kNextMode && size == 4) return use_device(access, address, value);
    u8* const bytes = bytes_at(address, size);
    if (bytes == nullptr || (access == Access::Write && !may_store_to(address, size))) {
      return std::nullopt;
    }
    access == Access::Read ? std::memcpy(&value, bytes, size) : std::memcpy(bytes, &value, size);
    return 0;
  }

  u64 use_device(Access access, u32 address, u32& value) {
    if (access == Access::Write) {
      if (address == frame::kSavedRegister) saved_ = value;
      if (address == frame::kAcknowledge) lines_ &= ~(1U << value % 32);
    } else if (address == frame::kNextMode) {
      value = dice_.one_in(2) ? core::kMstatusMpp : 0;
    } else {
      value = address == frame::kNextStep ? starts_[progress_.steps] : saved_;
    }
    return 0;
  }

  OffloadResponse offload(const OffloadRequest& request) override {
    if (dice_.one_in(4)) return {.cycles = dice_.below(3)};
    const u32 word = request.instruction;
    OffloadResponse response{true,
                             is_vector_instruction(word) ? writes_scalar(word) : dice_.chance(60)};
    if (response.writes_rd) response.result = dice_.operand();
    response.cycles = dice_.pick({1, 1, 1, 2, 5, 9});
    if (takes_exceptions_ && dice_.one_in(6)) {
      response.traps = true;
      response.cause = dice_.pick({kLoadAccessFault, kStoreAccessFault});
      response.trap_value = dice_.word();
    }
    return response;
  }

  u64 time() override { return time_; }
  u32 possible_interrupts() override { return ~0U; }
  std::optional<u32> host_call(u32 /*operation*/, u32 /*argument*/) override {
    return dice_.word();
  }

  const Trial& trial_;
  Progress& progress_;
  frame::Rules rules_;
  bool takes_exceptions_ = trial_.sequence.rtl_has_port("x_result_exc_i");
  bool calls_host_ = trial_.sequence.rtl_has_port(hart::HostCallPorts::kFirst);
  bool shows_sleep_ = trial_.drive == Drive::Calm && rules_.wait_states == 0 &&
                      trial_.sequence.rtl_has_port("sleep_o");
  Dice dice_;
  // If RVFI does not say which interrupt was taken, lockstep cannot tell when two race.
  bool names_interrupts_ = trial_.sequence.rtl_has_port(hart::RvfiCauses::kFirst);
  u32 only_line_ = pick_line();
  core::HartCoverage coverage_;
  Lookahead lookahead_;
  std::optional<core::MemorySystem> memories_;
  core::Hart hart_;
  std::optional<hart::RtlCore> rtl_;

  std::vector<u8> code_;
  std::vector<u8> data_;     // With the island.
  std::vector<u32> starts_;  // Of each step, and of what follows the last.
  u64 time_ = 0;
  u32 saved_ = 0;
  u32 lines_ = 0;
  std::multimap<u64, u32> raises_;
  u64 step_began_ = 0;
  bool has_left_ = false;
  std::optional<core::Totals> wfi_;  // When it retired, while the core has yet to fall asleep.
  bool is_last_line_transient_ = false;
};

class CoreBench final : public Bench {
 public:
  explicit CoreBench(const Subject& subject) : subject_(subject) {}

  Drive wildest_drive() const override { return Drive::BackToBack; }
  u64 default_steps() const override { return 1'000'000; }
  void write_stimulus(Sequence& sequence) const override {
    sequence.settings[frame::Rules::kHasQuirks] = subject_.options.core != CoreQuirks() ? 1 : 0;
    frame::write_program(sequence);
  }
  void run(const Trial& trial, Progress& progress) const override {
    CoreDriver(subject_, trial, progress).run();
  }

 private:
  const Subject& subject_;
};

}  // namespace

std::unique_ptr<Bench> make_core_bench(const Subject& subject) {
  return std::make_unique<CoreBench>(subject);
}

}  // namespace pqvp::verify
