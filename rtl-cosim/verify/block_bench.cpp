#include <fmt/ranges.h>

#include <cstring>

#include "models/verification/defaults.hpp"
#include "rtl-cosim/harness/implementation.hpp"
#include "rtl-cosim/verify/bench.hpp"

namespace pqvp::verify {
namespace {

constexpr std::size_t kLookaheadSteps = 8;
constexpr u64 kCyclesBetweenPolls = 4096;

// Random words, which lean towards edge values.
class BenchRam final : public MemoryTarget {
 public:
  // It waits now and then if `waits` is set. A cache's settings already say how slow RAM is.
  BenchRam(AddressRange range, u32 seed, bool waits) : bytes_(range.size), dice_(seed) {
    memory_ = PlainMemory({range.base, bytes_});
    std::vector<u32> pool(1024);
    for (u32& word : pool) word = dice_.one_in(2) ? dice_.word() : dice_.lanes();
    for (u32 i = 0, index = seed; i + 4 <= range.size; i += 4) {
      index = index * 1664525 + 1013904223;
      const u32 word = bits(index, 21, 20) == 0 ? index * (index >> 15) : pool[index >> 22];
      std::memcpy(&bytes_[i], &word, 4);
    }
    wait_rarity_ = waits ? dice_.pick({0, 0, 6, 40}) : 0;
  }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data,
                              u64 /*cycle*/) override {
    if (!debug_transfer(access, address, data)) return std::nullopt;
    return wait_rarity_ != 0 && dice_.one_in(wait_rarity_) ? 1 + dice_.below(4) : 0;
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    return !failing.contains(address & ~3U) && memory_.debug_transfer(access, address, data);
  }
  bool is_clocked() const override { return false; }

  std::set<u32> failing;

 private:
  std::vector<u8> bytes_;
  PlainMemory memory_;
  Dice dice_;
  u32 wait_rarity_ = 0;
};

// Takes the place of the core and the platform, for one trial.
class BlockDriver {
 public:
  BlockDriver(const Subject& subject, const Trial& trial, Progress& progress)
      : type_(*subject.type),
        trial_(trial),
        progress_(progress),
        coverage_(covergroup_of(type_, trial.sequence.settings, Probing::Allowed)) {
    const std::unique_ptr<Block> model = type_.make_model(trial.sequence.settings);
    lookahead_ = {.may_commit = type_.leaves_memory_alone && !model->shape.state.holds_results,
                  .batches = trial.drive == Drive::Batches,
                  .coverage = &coverage_};
    CosimOptions options = trial.options;
    options.coverage = &coverage_;
    options.locate = [this] { return Mismatch::Origin{static_cast<u32>(progress_.steps), now_}; };
    if (trial.drive >= Drive::BackToBack) options.lookahead = &lookahead_;
    block_ = make_block(type_, trial.sequence.settings, Implementation::Lockstep, subject.plugin,
                        options);
    ram_.emplace(trial.sequence.ram, trial.memory_seed, !block_->shape.is_cache);
    block_->connect_memory(*ram_, trial.sequence.ram);
    if (!block_->shape.state.is_memory) reset_state_ = block_->save_state();
  }
  BlockDriver(const BlockDriver&) = delete;
  BlockDriver& operator=(const BlockDriver&) = delete;
  ~BlockDriver() {
    progress_.compared = block_->compared();
    progress_.coverage = coverage_;
  }

  void run() {
    for (const std::size_t index : trial_.steps) {
      ++progress_.steps;
      std::visit([this](const auto& step) { perform(step); }, trial_.sequence.steps[index]);
    }
    log("the end of the episode");
    advance();
    block_->finish();
  }

 private:
  template <class... Arguments>
  void log(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    if (trial_.log != nullptr) {
      trial_.log->push_back(fmt::format(format, std::forward<Arguments>(arguments)...));
    }
  }
  // Ends the last line.
  template <class... Arguments>
  void log_outcome(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    if (trial_.log != nullptr) {
      trial_.log->back() += "  -> " + fmt::format(format, std::forward<Arguments>(arguments)...);
    }
  }

  void advance() {
    if (Worker* const worker = block_->worker()) worker->advance(now_);
  }
  [[noreturn]] void refuse(std::string_view what) const {
    throw InputError(fmt::format("{}: its stimulus has {}", type_.name, what));
  }

  std::string text_of(const OffloadRequest& request) const {
    const u32 word = request.instruction;
    const auto text = type_.disassemble ? type_.disassemble(word) : std::nullopt;
    std::string line = fmt::format("{:08x}  {}", word, text.value_or("(no name)"));
    const auto read = type_.operands_read ? type_.operands_read(word) : std::nullopt;
    for (unsigned i = 0; i < request.operands.size(); ++i) {
      if (bits(read.value_or(0xff), i, i) == 0) continue;
      line += fmt::format("  rs{}={:#010x}", i + 1, request.operands[i]);
    }
    return line;
  }

  void perform(const OffloadRequest& request) {
    if (block_->offload_target() == nullptr) refuse("an instruction, but it is no coprocessor");
    upcoming_.clear();
    for (const std::size_t index : trial_.steps.subspan(progress_.steps)) {
      const auto* const next = std::get_if<OffloadRequest>(&trial_.sequence.steps[index]);
      if (next == nullptr || upcoming_.size() == kLookaheadSteps) break;
      upcoming_.push_back(*next);
    }
    lookahead_.upcoming = upcoming_;
    if (trial_.log != nullptr) log("{}", text_of(request));
    advance();
    const OffloadResponse response = block_->offload_target()->offload(request);
    lookahead_.upcoming = {};
    now_ += std::max<u64>(response.cycles, 1);
    if (!response.accepted) return log_outcome("rejected");
    if (response.traps) return log_outcome("exception {}", response.cause);
    response.writes_rd ? log_outcome("{:#010x}", response.result) : log_outcome("done");
  }

  // Returns nothing for a bus error.
  std::optional<u32> transfer(const step::Transfer& step) {
    MemoryTarget* const target = block_->memory_target();
    if (target == nullptr) refuse("a load or store, but it has no addresses");
    const AddressRange own = block_->shape.addresses;
    if (step.size == 0 || step.offset % 4 + u64{step.size} > 4 ||
        (!block_->shape.is_cache && step.offset >= own.size)) {
      refuse(fmt::format("an access of {} bytes at {:#x}, which is not within one of its words",
                         step.size, step.offset));
    }
    u32 value = step.access == Access::Write ? step.value : 0;
    advance();
    const std::optional<u32> wait = target->transfer(
        step.access, own.base + step.offset, {reinterpret_cast<u8*>(&value), step.size}, now_);
    now_ += 1 + (wait ? *wait : kCyclesAfterBusError);
    return wait ? std::optional(value) : std::nullopt;
  }

  void perform(const step::Transfer& step) {
    const u32 address = block_->shape.addresses.base + step.offset;
    const u32 size = std::clamp(step.size, 1U, 4U);
    const std::string meaning =
        trial_.log != nullptr && type_.describe_access
            ? type_.describe_access(step.access == Access::Write, step.offset, step.value)
            : "";
    const std::string note = meaning.empty() ? "" : "  (" + meaning + ")";
    if (step.access == Access::Read) {
      log("load {} bytes at {:#010x}{}", step.size, address, note);
    } else {
      log("store {:#0{}x} at {:#010x}{}", bits(step.value, 8 * size - 1, 0), 2 + 2 * size, address,
          note);
    }
    const std::optional<u32> value = transfer(step);
    if (!value) return log_outcome("bus error");
    if (step.access == Access::Read) log_outcome("{:#0{}x}", *value, 2 + 2 * size);
  }

  void perform(const step::Idle& step) {
    if (!step.ends_with_job) log("wait {} cycles", step.cycles);
    if (step.ends_with_job) log("{} while it is busy", step.polled ? "poll" : "wait");
    const u64 end = now_ + std::min(step.cycles, kNever / 2);
    for (u64 next_poll = now_ + kCyclesBetweenPolls; now_ < end && block_->busy();) {
      if (step.polled) {
        transfer({.offset = *step.polled});
      } else {
        now_ = std::min(end, std::max(now_ + 1, block_->worker()->next_event()));
        advance();
      }
      if (now_ < next_poll) continue;
      next_poll = now_ + kCyclesBetweenPolls;
      trial_.poll();
    }
    if (!block_->busy()) ram_->failing.clear();
    if (!step.ends_with_job) now_ = std::max(now_, end);
  }

  void perform(const step::Fill& step) {
    log("fill {} bytes at {:#010x} with {:02x}{}", step.bytes.size(), step.address,
        fmt::join(std::span(step.bytes).first(std::min<std::size_t>(step.bytes.size(), 32)), ""),
        step.bytes.size() > 32 ? "..." : "");
    std::vector<u8> bytes = step.bytes;
    ram_->failing.erase(step.address & ~3U);
    if (!ram_->debug_transfer(Access::Write, step.address, bytes)) refuse("a fill outside its RAM");
  }

  void perform(const step::BusError& step) {
    log("fail transfers to {:#010x} until the block has been waited for", step.address);
    ram_->failing.insert(step.address & ~3U);
  }

  void perform(step::WriteBack /*step*/) {
    log("write all lines back");
    now_ += block_->memory_target()->write_back();
  }

  void perform(step::Reset /*step*/) {
    log("reset");
    if (!block_->busy()) block_->finish();
    block_->reset();
    if (reset_state_) block_->load_state(*reset_state_);
  }

  void perform(const step::Code& /*step*/) const { refuse("code, which is for the core"); }
  void perform(step::Interrupt /*step*/) const { refuse("an interrupt, which is for the core"); }

  const BlockType& type_;
  const Trial& trial_;
  Progress& progress_;
  u64& now_ = progress_.cycles;
  Covergroup coverage_;
  Lookahead lookahead_;
  std::vector<OffloadRequest> upcoming_;
  std::optional<BenchRam> ram_;
  std::unique_ptr<Block> block_;
  std::optional<std::vector<u32>> reset_state_;
};

class BlockBench final : public Bench {
 public:
  explicit BlockBench(const Subject& subject)
      : subject_(subject),
        stimulus_(type_.stimulus ? type_.stimulus : default_stimulus(type_, subject.settings)) {}

  Drive wildest_drive() const override {
    return type_.opcodes.empty() ? Drive::Stalls : Drive::Batches;
  }
  u64 default_steps() const override { return type_.stimulus_steps; }
  void write_stimulus(Sequence& sequence) const override { stimulus_(sequence); }
  void run(const Trial& trial, Progress& progress) const override {
    BlockDriver(subject_, trial, progress).run();
  }

 private:
  const Subject& subject_;
  const BlockType& type_ = *subject_.type;
  std::function<void(Sequence&)> stimulus_;
};

}  // namespace

std::unique_ptr<Bench> make_block_bench(const Subject& subject) {
  return std::make_unique<BlockBench>(subject);
}

}  // namespace pqvp::verify
