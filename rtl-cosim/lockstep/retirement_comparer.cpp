#include "rtl-cosim/lockstep/retirement_comparer.hpp"

#include <fmt/format.h>

#include "models/common/block.hpp"
#include "models/common/registers.hpp"
#include "rtl-cosim/hart/saved_state.hpp"
#include "rtl-cosim/lockstep/difference.hpp"

namespace pqvp::hart {
namespace {

using core::Kind;

constexpr u32 kMcause = 0x342;
constexpr u32 kMtval = 0x343;
constexpr u32 kMie = 0x304;
constexpr u32 kMtvec = 0x305;
constexpr u32 kMip = 0x344;
constexpr u8 kA0 = 10;
// Retirements for which an enabled interrupt may stay pending.
constexpr unsigned kInterruptPatience = 64;
// The cycles that the two may differ by, beside 1%, for filling the pipeline and for each trap.
constexpr u64 kSlackCycles = 8;

void compare(std::string_view what, u32 rtl, u32 model) { compare_words("core", what, rtl, model); }

u32 low_bytes(u32 value, u32 size) { return size == 0 ? 0 : bits(value, 8 * size - 1, 0); }

std::string describe_access(bool writes, u32 word, u32 byte_enables) {
  return fmt::format("{} bytes {:04b} of {}", writes ? "writes" : "reads", byte_enables, hex(word));
}

bool depends_on_timing(u32 csr) {
  return csr == kMip || bits(csr, 11, 8) == 0xb || bits(csr, 11, 8) == 0xc;
}

}  // namespace

RetirementComparer::RetirementComparer(core::Hart& leader, bool core_offloads, bool core_has_vector,
                                       const CoreQuirks& quirks, bool starts_unknown)
    : leader_(leader),
      core_offloads_(core_offloads),
      quirks_(quirks),
      unknown_registers_(starts_unknown ? ~1U : 0),
      model_(*this, core::TimingModel::Cv32e40p, leader.state().pc, leader.extensions(),
             leader.csrs().protection()),
      first_cycle_(leader.state().totals.cycles) {
  model_.attach(*this);
  model_.offload_leaves_memory_alone = leader.offload_leaves_memory_alone;
  if (core_has_vector) model_.csrs().vector_status() = core::VectorStatus::Off;
  load_state(save_state(leader), model_);
  if (leader.front_end() == nullptr) return;
  model_.attach(memories_.emplace(leader.front_end()->memories()));
  memories_->catch_up = nullptr;
  std::ranges::fill(memories_->ports(), core::MemorySystem::Port());
}

void RetirementComparer::saw_fetch(const BusTransfer& fetch) {
  // The model does not know how much of a slow fetch the RTL's prefetcher hides.
  has_waited_for_code_ |= fetch.own_wait != 0;
  Fetched& entry = fetched_[fetch.address / 4 % fetched_.size()];
  if (entry.address != fetch.address) entry = {fetch.address, {fetch.data, fetch.data}};
  if (entry.versions[0] != fetch.data) entry.versions = {fetch.data, entry.versions[0]};
}

void RetirementComparer::saw_interrupt_lines(u32 mip) {
  lines_ = mip;
  lines_lately_[0] |= mip;
  model_.csrs().set_interrupt_lines(mip);
}

void RetirementComparer::check(const Rvfi& retired, const core::Instruction& in) {
  core::HartState& state = model_.state();
  if (order_ && retired.order != *order_ + 1) {
    report_difference("core", "rvfi_order", retired.order, *order_ + 1);
  }
  order_ = retired.order;
  if (asleep_since_) {
    state.totals.cycles += leader_.state().totals.cycles - *std::exchange(asleep_since_, {});
    ++disruptions_;
  }
  // The model has met a handler that cannot work. The RTL shows at most its first instruction.
  if (model_.halted() && ++retired_since_halt_ > 1) {
    report_difference("core", "the handler of the last trap", "runs one", "has none that works");
  }
  if (!model_.halted()) follow_interrupt(retired);
  if (model_.halted()) return;
  compare("the program counter", retired.pc, state.pc);
  if (retired.mode && model_.csrs().protection().user_mode) {
    compare("rvfi_mode", retired.mode->privilege, static_cast<u32>(model_.csrs().privilege()));
  }

  moved_ = {};
  destination_ = in.kind() == Kind::Ebreak ? kA0 : in.rd;
  const u64 retired_before = state.totals.events[core::kRetired];
  // The instruction itself may be what is missing. In a memory without DMI, the model fetches it.
  const std::optional<core::Instruction> own = retired.traps != 0 ? model_.fetch(state.pc) : in;
  if (!own || !model_.may_fetch(state.pc, own->length)) {
    model_.step();
  } else {
    check_encoding(state.pc, in);
    if (retired.operands && retired.traps == 0) check_operands(*retired.operands);
    execute(retired, in);
  }

  trapped_ = state.totals.events[core::kRetired] == retired_before;
  if (trapped_ != (retired.traps != 0)) {
    report_difference("core", "trapping", trapped_ ? "retires" : "traps",
                      trapped_ ? "traps" : "retires");
  }
  if (model_.halted()) return;
  if (trapped_) {
    ++disruptions_;
    check_trap(retired);
  } else {
    check_result(retired, in);
    if (retired.operands) check_reported_access(*retired.operands);
    if (in.kind() == Kind::Wfi) asleep_since_ = leader_.state().totals.cycles;
  }
  // In that dialect, the next instruction's address is checked when that retires.
  if (quirks_.speaks(CoreQuirks::kNoTrapPc) && (trapped_ || in.kind() == Kind::Mret)) return;
  compare("the next program counter", retired.next_pc, state.pc);
}

u32 RetirementComparer::bits_from_rtl(u32 csr) const {
  if (depends_on_timing(csr)) return ~0U;
  const auto found = quirks_.csr_bits_from_rtl.find(csr);
  return found == quirks_.csr_bits_from_rtl.end() ? 0 : found->second;
}

void RetirementComparer::execute(const Rvfi& retired, const core::Instruction& in) {
  if (in.kind() != Kind::Csr) return model_.execute(in);
  if (!quirks_.has_csrs && !depends_on_timing(in.imm)) {
    return model_.raise(core::Cause::IllegalInstruction, in.encoding);
  }
  core::CsrFile& csrs = model_.csrs();
  if (retired.traps == 0 && quirks_.csr_bits_from_rtl.contains(in.imm) && !csrs.read(in.imm, 0)) {
    // Only the RTL has this CSR, so the model just clears rd.
    constexpr u32 kAddImmediate = 0x13;
    return model_.execute(core::decode(kAddImmediate | u32{in.rd} << 7));
  }
  model_.execute(in);
  if (in.imm != kMtvec) return;
  using Mode = CoreQuirks::MtvecMode;
  const u32 written = *csrs.read(kMtvec, 0);
  const u32 mode = quirks_.mtvec_mode == Mode::Any        ? written & 3
                   : quirks_.mtvec_mode == Mode::Vectored ? 1
                                                          : 0;
  csrs.write(kMtvec, (written & ~(quirks_.mtvec_alignment - 1)) | mode);
}

void RetirementComparer::follow_interrupt(const Rvfi& retired) {
  u32 lately = 0;
  for (const u32 lines : lines_lately_) lately |= lines;
  lines_lately_ = {lines_, lines_lately_[0], lines_lately_[1], lines_lately_[2]};
  core::CsrFile& csrs = model_.csrs();

  if (retired.starts_handler == 0 || trapped_) {
    compare("rvfi_intr", retired.starts_handler, trapped_ ? 1 : 0);
    if (retired.causes) compare("rvfi_ext_irq", retired.causes->interrupt, 0);
    overdue_ = csrs.interrupt_due() ? overdue_ + 1 : 0;
    if (overdue_ < kInterruptPatience) return;
    report_difference("core", "an enabled interrupt that is pending", "goes on", "takes it");
  }

  if (retired.causes) lately &= 1U << retired.causes->interrupt;
  csrs.set_interrupt_lines((lately & lines_ & *csrs.read(kMie, 0)) != 0 ? lately & lines_ : lately);
  if (!csrs.interrupt_due()) {
    report_difference("core", "an interrupt", "takes one", "has no such one pending and enabled");
  }
  model_.raise(csrs.most_urgent_interrupt(), 0);
  csrs.set_interrupt_lines(lines_);
  overdue_ = 0;
  ++disruptions_;
}

void RetirementComparer::check_encoding(u32 pc, const core::Instruction& in) const {
  for (u32 offset = 0; offset < in.length; offset += 2) {
    const u32 address = pc + offset;
    const Fetched& entry = fetched_[address / 4 % fetched_.size()];
    if (entry.address != (address & ~3U)) continue;  // A core may have a cache of its own.
    const auto half = [address](u32 word) { return low_bytes(word >> (address % 4 * 8), 2); };
    const u32 executed = low_bytes(in.encoding >> (8 * offset), 2);
    if (executed == half(entry.versions[0]) || executed == half(entry.versions[1])) continue;
    compare("the half word fetched at " + hex(address), executed, half(entry.versions[0]));
  }
}

void RetirementComparer::check_operands(const RvfiOperands& operands) {
  for (const auto& [reg, value] :
       {std::pair(operands.rs1, operands.rs1_value), {operands.rs2, operands.rs2_value}}) {
    if (bits(unknown_registers_, reg, reg) != 0) model_.state().x[reg] = value;
    unknown_registers_ &= ~(1U << reg);
  }
  compare("the value of rs1", operands.rs1_value, model_.state().x[operands.rs1]);
  compare("the value of rs2", operands.rs2_value, model_.state().x[operands.rs2]);
}

void RetirementComparer::check_trap(const Rvfi& retired) const {
  compare("the register that a trap writes", retired.rd, 0);
  if (!retired.causes) return;
  compare("mcause", retired.causes->cause, bits(*model_.csrs().read(kMcause, 0), 4, 0));
  compare("mtval", retired.causes->value, *model_.csrs().read(kMtval, 0));
}

void RetirementComparer::check_result(const Rvfi& retired, const core::Instruction& in) {
  if (retired.rd != destination_) {
    report_difference("core", "the register written", kRegisterNames[retired.rd],
                      kRegisterNames[destination_]);
  }
  if (destination_ == 0) return;
  u32& value = model_.state().x[destination_];
  unknown_registers_ &= ~(1U << destination_);
  if (in.kind() == Kind::Csr) value ^= (value ^ retired.rd_value) & bits_from_rtl(in.imm);
  if (retired.rd_value == value) return;
  compare(fmt::format("the value written to {}", kRegisterNames[destination_]), retired.rd_value,
          value);
}

void RetirementComparer::check_reported_access(const RvfiOperands& operands) const {
  const auto& [read, written] = moved_;
  const u32 address = read.size != 0 ? read.address : written.address;
  const u32 lane = quirks_.speaks(CoreQuirks::kAlignedAddresses) ? address % 4 : 0;
  const u32 needed = ((1U << read.size) - 1) << lane;
  const u32 ignored = quirks_.speaks(CoreQuirks::kLooseReadMask) ? ~needed : 0;
  compare("rvfi_mem_rmask", operands.read_mask & ~ignored, needed);
  compare("rvfi_mem_wmask", operands.write_mask, ((1U << written.size) - 1) << lane);
  if (read.size + written.size == 0) return;
  compare("rvfi_mem_addr", operands.address, address - lane);
  compare("rvfi_mem_rdata", low_bytes(operands.read_data >> 8 * lane, read.size), read.value);
  compare("rvfi_mem_wdata", low_bytes(operands.write_data >> 8 * lane, written.size),
          written.value);
}

std::optional<u64> RetirementComparer::transfer(Access access, u32 address, u32 size, u32& value) {
  const u32 first_size = std::min(size, 4 - address % 4);
  u32 low = value;
  std::optional<u64> wait = replay(access, address, first_size, low);
  lower_word_moved_ = wait.has_value();
  if (wait && first_size < size) {
    u32 high = value >> (8 * first_size);
    const std::optional<u64> more = replay(access, address + first_size, size - first_size, high);
    wait = more ? std::optional(*wait + *more) : std::nullopt;
    low |= high << (8 * first_size);
  }
  value = low;
  moved_[access == Access::Write ? 1 : 0] = {address, size, low};
  return wait;
}

// Within one word. Leaves in `value` just the bytes that were moved.
std::optional<u64> RetirementComparer::replay(Access access, u32 address, u32 size, u32& value) {
  const bool writes = access == Access::Write;
  const u32 word = address & ~3U;
  const u32 enables = ((1U << size) - 1) << address % 4;
  if (transfers_.empty()) {
    report_difference("core", "the memory access", "makes none",
                      describe_access(writes, word, enables));
  }
  const BusTransfer rtl = transfers_.front();
  transfers_.pop_front();
  // Many cores read the whole word for a narrow load.
  const bool same_bytes = rtl.byte_enables == enables || (!writes && rtl.byte_enables == 0xf);
  if (rtl.address != word || rtl.writes != writes || !same_bytes) {
    report_difference("core", "the memory access",
                      describe_access(rtl.writes, rtl.address, rtl.byte_enables),
                      describe_access(writes, word, enables));
  }
  const u32 moved = low_bytes(rtl.data >> (address % 4 * 8), size);
  if (writes) compare("the value stored", moved, low_bytes(value, size));
  value = moved;
  return rtl.failed ? std::nullopt : std::optional(rtl.own_wait);
}

OffloadResponse RetirementComparer::offload(const OffloadRequest& request) {
  if (!core_offloads_) return {};
  if (offloads_.empty())
    report_difference("core", "the instruction offloaded", "none", hex(request.instruction));
  const auto [offered, response, demand] = offloads_.front();
  offloads_.pop_front();
  if (memories_) memories_->add_coprocessor_demand(demand);
  compare("the instruction offloaded", offered.instruction, request.instruction);
  const u8 read = operands_read_by(request.instruction);
  for (unsigned i = 0; i < request.operands.size(); ++i) {
    if (bits(read, i, i) == 0) continue;
    compare("an operand offloaded", offered.operands[i], request.operands[i]);
  }
  if (!response.writes_rd) destination_ = 0;
  return response;
}

void RetirementComparer::check_nothing_is_left() const {
  if (!transfers_.empty()) {
    const BusTransfer& rtl = transfers_.front();
    report_difference("core", "the memory access",
                      describe_access(rtl.writes, rtl.address, rtl.byte_enables), "makes none");
  }
  if (!offloads_.empty()) {
    report_difference("core", "the instruction offloaded",
                      hex(offloads_.front().request.instruction), "none");
  }
}

void RetirementComparer::check_cycles() const {
  if (has_waited_for_code_) return;
  const u64 rtl = asleep_since_.value_or(leader_.state().totals.cycles) - first_cycle_;
  const u64 model = model_.state().totals.cycles;
  u64 slack = kSlackCycles * (1 + disruptions_);
  if (memories_) {
    // The model's copy sees no DMA. And around a trap, the two fetch different words in vain.
    slack = slack * memories_->slowest_fetch() - memories_->cycles_lost_to_dma() +
            leader_.front_end()->memories().cycles_lost_to_dma();
  }
  if (CycleTolerance{1, slack}.allows(rtl, model)) return;
  report_difference("core", "the run's cycle count (by over 1%; --ignore-cycles allows that)", rtl,
                    model);
}

}  // namespace pqvp::hart
