#include "vp/tools/leaks/core_rules.hpp"

#include <fmt/format.h>

#include "vp/config/memory_map.hpp"
#include "vp/tools/leaks/scalar_rules.hpp"

namespace pqvp::leaks {
namespace {

using core::Kind;

constexpr u32 kMscratch = 0x340;
enum TrapCsr : u8 { kMepc = 1, kMcause, kMtval };  // Counted from mscratch.

constexpr u32 low_bytes(u32 size) { return kAllSecret >> (32 - 8 * size); }

}  // namespace

CoreRules::CoreRules(const ToolContext& context, ShadowMemory& shadow, Findings& findings)
    : core_(context.platform.core()),
      state_(context.platform.hart().state()),
      shadow_(shadow),
      findings_(findings),
      console_(context.console),
      outputs_(addresses_of_all(context.config, "uart")) {
  if (!context.options.wiped_regions.empty()) {
    quick_.traces.emplace(Writers(), Stacks(context.image, state_.stack));
    shadow.keep_writers(quick_.traces->writers);
  }
  std::ranges::move(addresses_of_all(context.config, "finisher"), std::back_inserter(outputs_));
  for (const BlockInstance& instance : context.platform.blocks().all()) {
    if (instance.type->make_leak_rules || instance.type->is_users) add_rules(instance, context);
  }
  context.platform.on_reset.emplace_back([this] {
    quick_.registers = {};
    trap_csrs_ = {};
  });
}

void CoreRules::add_rules(const BlockInstance& instance, const ToolContext& context) {
  FollowedBlock& followed = blocks_.emplace_back(
      instance,
      Context{*instance.block, context.config.section(instance.name).values, shadow_, findings_});
  Writers* const writers = quick_.traces ? &quick_.traces->writers : nullptr;
  context.platform.on_dma.emplace_back(
      [&followed, &instance, writers](const Block& block, Access access, u32 address, u32 size) {
        if (&block == instance.block.get()) followed.follow_dma(access, address, size, writers);
      });
  context.platform.on_reset.emplace_back([&followed] { followed.reset(); });
}

void CoreRules::host_wrote(u32 address, u32 size) {
  shadow_.mark(address, size, false);
  for (const FollowedBlock& block : blocks_) block.rules().host_wrote(address, size);
}

u32 CoreRules::computed(Value a, Value b) const { return kScalarRules[in_.index].of(a, b); }

u32 CoreRules::computed_from_registers() const {
  return kScalarRules[in_.index].of(a_, b_, in_.rs1 == in_.rs2);
}

bool CoreRules::before(const core::Instruction& in) {
  in_ = in;
  if (quick_.traces) quick_.traces->writers.current = state_.pc;
  a_ = read(in.rs1);
  b_ = read(in.rs2);
  findings_.require_public(shadow_.load(state_.pc, in.length), "instruction");
  if (in.kind() != Kind::Alu && in.kind() != Kind::AluImm) check();
  return false;
}

void CoreRules::check() {
  switch (in_.kind()) {
    case Kind::Branch: return findings_.require_public(computed_from_registers(), "branch");
    case Kind::Jalr: return findings_.require_public(address().secret & ~1U, "jump target");
    case Kind::Mret: return findings_.require_public(trap_csrs_[kMepc] & ~1U, "jump target");
    case Kind::Divide:
      findings_.require_public(a_.secret, "dividend");
      return findings_.require_public(b_.secret, "divisor");
    case Kind::Load:
    case Kind::LoadReserved: return findings_.require_public(a_.secret, "load address");
    case Kind::Store:
    case Kind::StoreConditional:
    case Kind::Amo: return check_store();
    case Kind::Offload: return check_offload();
    default: return;
  }
}

void CoreRules::check_store() {
  findings_.require_public(a_.secret, "store address");
  const u32 target = a_.word + in_.imm;
  const u32 size = access_size(in_.row());
  stored_to_ = nullptr;
  if (!shadow_.ram().contains(target, size)) {
    check_device_store(target, {b_.word, b_.secret & low_bytes(size)});
  }
}

void CoreRules::check_device_store(u32 address, Value data) {
  for (FollowedBlock& block : blocks_) {
    const bool is_its_own = block.rules().check_store(address, data);
    if (is_its_own) stored_to_ = &block.rules();
    if (quick_.traces &&
        (is_its_own || block.instance().block->shape.addresses.contains(address, 1))) {
      const bool is_memory = shadow_.find(address, 1) != nullptr;
      block.addressed(is_memory ? 0 : static_cast<u64>(std::popcount(data.secret)));
    }
  }
  const bool is_output =
      std::ranges::find(outputs_, address, &AddressRange::base) != outputs_.end();
  if (stored_to_ != nullptr || is_output || shadow_.find(address, 1) != nullptr) return;
  findings_.require_public(data.secret, "device register");
}

void CoreRules::check_offload() {
  offload_ = {in_.encoding, a_, b_, read(in_.rs3)};
  const auto taker = std::ranges::find_if(blocks_, [this](const FollowedBlock& block) {
    return block.rules().check_offload(offload_);
  });
  offloaded_to_ = taker != blocks_.end() ? &taker->rules() : nullptr;
  if (quick_.traces && offloaded_to_ != nullptr) {
    taker->addressed(offload_.secret_bits_in(operands_read_by(in_.encoding)));
  }
}

// A value that is loaded or stored at a secret address is secret too.
void CoreRules::accessed(Access access, u32 address, u32 size, u32 value) {
  const u32 by_address = all_if(a_.secret != 0);
  if (access == Access::Read) {
    loaded_ = {value, shadow_.load(address, size) | (by_address & low_bytes(size))};
    if (shadow_.ram().contains(address, size)) return;
    for (const FollowedBlock& block : blocks_) {
      loaded_.secret |= block.rules().follow_load(address, size) & low_bytes(size);
    }
    return;
  }
  const u32 secret = (in_.kind() == Kind::Amo ? computed(loaded_, b_) : b_.secret) | by_address;
  shadow_.store(address, size, secret);
  if (stored_to_ != nullptr) stored_to_->follow_store(address, size, {value, secret});
}

void CoreRules::retired(const core::Instruction& in, u32 pc) {
  u32 secret = 0;
  switch (in.kind()) {
    case Kind::Alu:
      if (in.rd == 0) return mark();
      [[fallthrough]];
    case Kind::Divide: secret = computed_from_registers(); break;
    case Kind::AluImm: secret = computed(a_, {in.imm}); break;
    case Kind::Load: secret = in.row().compute(loaded_.secret, 0); break;
    case Kind::LoadReserved:
    case Kind::Amo: secret = loaded_.secret; break;
    case Kind::StoreConditional: secret = a_.secret != 0 ? 1 : 0; break;
    case Kind::Csr: secret = follow_csr(pc); break;
    case Kind::Offload: secret = follow_offload(); break;
    case Kind::FenceI: core_.forget_code(); break;  // Stores may have made code secret.
    default: break;
  }
  if (in.rd == 0) return;
  quick_.registers[in.rd] = secret;
  if (quick_.traces) follow_stack(in);
}

void CoreRules::follow_stack(const core::Instruction& in) {
  Stacks& stacks = quick_.traces->stacks;
  const bool is_from_sp =
      Stacks::keeps_pointer(in.index) &&
      (stacks.is_from_sp(in.rs1) || (in.kind() == Kind::Alu && stacks.is_from_sp(in.rs2)));
  if (in.rd != Stacks::kSp) return stacks.wrote(in.rd, is_from_sp);
  if (!is_completed_by_next(in)) return stacks.set_sp(state_.x[Stacks::kSp], is_from_sp);
  stacks.begin_switch();
}

// The lui or auipc of `la sp, top` gives a value that may lie outside the stack.
bool CoreRules::is_completed_by_next(const core::Instruction& in) const {
  if (in.kind() != Kind::Lui && in.kind() != Kind::Auipc) return false;
  const std::optional<core::Instruction> next = core_.hart().fetch(state_.pc);
  return next && next->rd == Stacks::kSp && next->rs1 == Stacks::kSp;
}

u32 CoreRules::follow_offload() const {
  if (offloaded_to_ != nullptr) return offloaded_to_->follow_offload(offload_);
  // A user's RTL has accepted an instruction that no block describes, so it may use any operand.
  return all_if((offload_.a.secret | offload_.b.secret | offload_.c.secret) != 0);
}

void CoreRules::mark() {
  const bool is_secret = in_.index == core::row_of("slt");
  if (!is_secret && in_.index != core::row_of("sltu")) return;
  const u32 marked = shadow_.mark(a_.word, b_.word, is_secret);
  if (is_secret) bytes_marked_secret_ += marked;
  if (is_secret && quick_.may_have_run(a_.word, b_.word)) core_.forget_code();
  if (marked != b_.word) {
    console_.warn(fmt::format("the {} bytes at {:#010x} that are marked {} are not all in memory",
                              b_.word, a_.word, is_secret ? "secret" : "public"));
  }
}

u32 CoreRules::follow_csr(u32 pc) {
  const u32 index = in_.imm - kMscratch;
  if (index >= trap_csrs_.size()) {
    if (a_.secret != 0) findings_.note("control register", pc);
    return 0;
  }
  const u32 old = trap_csrs_[index];
  const bool is_immediate = in_.row().format == core::Format::CsrImm;
  const Value operand = is_immediate ? Value{bits(in_.encoding, 19, 15)} : a_;
  // The CSR's old value is not known here, so assume that every secret operand bit reaches it.
  trap_csrs_[index] = computed({0, old}, operand) | operand.secret;
  return old;
}

void CoreRules::trapped(const core::Trap& trap) {
  using enum core::Cause;
  trap_csrs_[kMepc] = trap_csrs_[kMcause] = trap_csrs_[kMtval] = 0;
  if (trap.cause == IllegalInstruction) trap_csrs_[kMtval] = shadow_.load(trap.pc, in_.length);
  const bool is_from_block = in_.kind() == Kind::Offload && !is_interrupt(trap.cause) &&
                             trap.cause != FetchFault && trap.cause != IllegalInstruction;
  if (is_from_block) {
    offload_.traps = true;
    trap_csrs_[kMtval] = follow_offload();
    return;
  }
  if (trap.cause >= LoadMisaligned && trap.cause <= StoreFault) {
    trap_csrs_[kMtval] = address().secret;
  }
  // A store that runs over the end of a memory may have written its first bytes.
  if (trap.cause == StoreFault && b_.secret != 0) {
    shadow_.mark(trap.value, access_size(in_.row()), true);
  }
}

}  // namespace pqvp::leaks
