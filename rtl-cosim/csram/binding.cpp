#include "rtl-cosim/harness/binding.hpp"

#include <fmt/format.h>
#include <pqvp/encodings/csram.h>

#include <algorithm>
#include <bit>
#include <deque>

#include "models/common/errors.hpp"
#include "models/csram/activity.hpp"
#include "models/csram/instructions.hpp"
#include "rtl-cosim/buses/obi/transactor.hpp"

namespace pqvp::csram {
namespace {

// The first `size` bytes of the RTL's array, for backdoor access between clock edges. Empty if it
// lists no STATE.
std::span<u8> backdoor_of(const RtlInstance& rtl, u32 size) {
  const auto registers = rtl.state_registers();
  if (registers.empty()) return {};
  if (registers.size() != 1 || registers[0].words < size / sizeof(u32)) {
    rtl.refuse(fmt::format("its STATE is not one array of at least {} bytes", size));
  }
  return {static_cast<u8*>(registers[0].value), size};
}

class RtlCsram final : public Block, private MemoryTarget, private ClockListener {
 public:
  RtlCsram(std::unique_ptr<RtlInstance> rtl, u32 size, const CosimOptions& options)
      : transactor_(std::move(rtl), "core", options),
        size_(size),
        memory_(backdoor_of(transactor_.rtl(), size)),
        foresees_(!memory_.empty() && !options.is_users_rtl),
        cause_(transactor_.rtl().output<u8, 3>("cause_o")),
        activity_(size / CSRAM_LINE_BYTES) {
    RtlInstance& pins = transactor_.rtl();
    pins.output<u8, 1>("core_err_o");
    pins.strap("index_bits_i", std::countr_zero(size / CSRAM_LINE_BYTES));
    if (pins.has_state()) {
      write_back_ = &pins.output<u8, 1>("write_back_o");
      write_back_index_ = &pins.output<u16>("write_back_index_o");
      pins.listen(*this);
    }
    transactor_.start();
  }

  MemoryTarget* memory_target() override { return this; }
  Counters counters() const override { return activity_.counters(); }
  std::string rejection_reason() const override { return activity_.error_message(); }
  void finish() override { transactor_.finish(); }

  StateAccess state_access() const override {
    return memory_.empty() ? StateAccess::ThroughPorts : StateAccess::Direct;
  }
  std::vector<u32> save_state() const override {
    std::vector<u32> state(size_ / sizeof(u32));
    move(Access::Read, CSRAM_MEMORY_BASE, {reinterpret_cast<u8*>(state.data()), size_});
    return state;
  }

  void load_state(std::span<const u32> state) override {
    if (state.size_bytes() != size_) {
      throw InputError(fmt::format("csram: the RTL has {} words of state, not {}",
                                   size_ / sizeof(u32), state.size()));
    }
    // A write only reads its data.
    move(Access::Write, CSRAM_MEMORY_BASE,
         {reinterpret_cast<u8*>(const_cast<u32*>(state.data())), size_});
  }

  Footprint footprint_of_store(u32 address, u32 word) override {
    return footprint_of(address, word, size_ / CSRAM_LINE_BYTES, [this](u32 index) {
      return foresees_ ? std::optional(foreseen(index)) : std::nullopt;
    });
  }

  bool peek_memory(u32 address, std::span<u8> data, u64 cycle) override {
    if (!foresees_ || !RamView{CSRAM_MEMORY_BASE, memory_}.contains(address, data.size())) {
      return false;
    }
    transactor_.run_until(cycle);
    for_each_word(address - CSRAM_MEMORY_BASE, data, [this](u32 offset, std::span<u8> part) {
      const Line line = foreseen(offset / CSRAM_LINE_BYTES);
      std::copy_n(line.begin() + offset % CSRAM_LINE_BYTES, part.size(), part.begin());
    });
    return true;
  }

 private:
  // An instruction that has yet to write back.
  struct Flight {
    Instruction in;
    u32 word;
    std::optional<Line> result;  // Worked out only when it is needed.
  };

  // What a line will hold after the instructions whose results are known.
  Line latest(u32 index) const {
    Line line;
    std::copy_n(&memory_[std::size_t{index} * CSRAM_LINE_BYTES], line.size(), line.begin());
    for (const Flight& flight : in_flight_) {
      if (flight.result && flight.in.d == index) line = *flight.result;
    }
    return line;
  }

  void foresee_results() {
    const u32 lines = size_ / CSRAM_LINE_BYTES;
    for (auto& [in, word, result] : in_flight_) {
      const auto compute = operation_of(in.opcode).compute;
      if (result || compute == nullptr) continue;
      // A source that the operation lacks may be any number.
      result = compute(latest(in.a % lines), latest(in.b % lines), latest(in.d % lines), word);
    }
  }

  Line foreseen(u32 index) {
    foresee_results();
    return latest(index);
  }

  // A store may overwrite a source of an instruction in flight, once that has read it.
  bool hits_source(u32 address) const {
    const u32 line = (address - CSRAM_MEMORY_BASE) / CSRAM_LINE_BYTES;
    return std::ranges::any_of(in_flight_, [line](const Flight& flight) {
      return flight.in.a == line || flight.in.b == line;
    });
  }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    const bool is_instruction = address >= CSRAM_INSTRUCTION_BASE;
    if (access == Access::Write && !is_instruction && hits_source(address)) foresee_results();
    const std::optional<u32> wait = transactor_.transfer(access, address, data, cycle);
    if (wait) {
      activity_.record(access, address, *wait);
      if (foresees_ && is_instruction) {
        const u32 word = WordRequest(access, address, data).data;
        in_flight_.push_back({{address, word}, word});
      }
    } else {
      activity_.record_error(cause_, address, WordRequest(access, address, data).data);
    }
    return wait;
  }

  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    const u32 offset = address - CSRAM_MEMORY_BASE;
    if (offset + u64{data.size()} > size_) return false;
    move(access, address, data);
    return true;
  }

  void move(Access access, u32 address, std::span<u8> data) const {
    transactor_.drain();
    if (!memory_.empty()) {
      if (access == Access::Write) transactor_.rtl().note_state_written();
      return RamView{CSRAM_MEMORY_BASE, memory_}.transfer(access, address, data);
    }
    if (transactor_.transfer_untimed(access, address, data)) return;
    throw Mismatch(fmt::format("{}: the RTL gives a bus error in its memory, from {:#010x} on",
                               transactor_.rtl().block(), address));
  }

  void before_edge() override {
    written_.reset();
    if (*write_back_ != 0 && !in_flight_.empty()) in_flight_.pop_front();
    if (*write_back_ != 0 && on_result) written_ = u32{*write_back_index_} * CSRAM_LINE_BYTES;
  }

  void after_edge() override {
    if (!written_) return;
    const u32 address = CSRAM_MEMORY_BASE + *written_;
    if (*written_ >= memory_.size()) {
      throw Mismatch(fmt::format("csram: the RTL writes {:#010x}, past the last line", address));
    }
    on_result(address, memory_.subspan(*written_, CSRAM_LINE_BYTES));
  }

  mutable obi::Transactor transactor_;  // Draining does not change what firmware would see.
  u32 size_;
  std::span<u8> memory_;
  // Only our own RTL is known to compute what the model does, so only its results are foreseen.
  // They are for a debugger's eyes alone.
  bool foresees_;
  std::deque<Flight> in_flight_;
  const u8& cause_;
  const u8* write_back_ = nullptr;
  const u16* write_back_index_ = nullptr;
  std::optional<u32> written_;  // The offset of a line to report after this edge.
  Activity activity_;
};

}  // namespace

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  if (!request.options.is_users_rtl) request.require_default("stages");
  const auto size = static_cast<u32>(request.settings.at("size"));
  return std::make_unique<RtlCsram>(request.load(), size, request.options);
}

}  // namespace pqvp::csram
