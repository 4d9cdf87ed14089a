#include "vp/tools/leaks/core_rules.hpp"

#include "vp/config/memory_map.hpp"
#include "vp/tools/leaks/scalar_rules.hpp"

namespace pqvp::leaks {
namespace {

using core::Kind;

constexpr u32 kMscratch = 0x340;
enum TrapCsr : u8 { kMepc = 1, kMcause, kMtval };  // Counted from mscratch.

}  // namespace

CoreRules::CoreRules(const ToolContext& context, QuickRules& quick, Plane& plane,
                     const Witnesses& witnesses)
    : core_(context.platform.core()),
      state_(context.platform.hart().state()),
      quick_(quick),
      plane_(plane),
      shadow_(plane.memory),
      writers_(shadow_.keeps_writers() ? &*quick.writers : nullptr),
      findings_(context, plane, witnesses),
      console_(context.console),
      outputs_(addresses_of_all(context.config, "uart")) {
  std::ranges::move(addresses_of_all(context.config, "finisher"), std::back_inserter(outputs_));
  for (const BlockInstance& instance : context.platform.blocks().all()) {
    if (instance.type->make_leak_rules || instance.type->is_users) add_rules(instance, context);
  }
  context.platform.on_reset.emplace_back([this] {
    plane_.registers = {};
    trap_csrs_ = {};
  });
}

void CoreRules::add_rules(const BlockInstance& instance, const ToolContext& context) {
  FollowedBlock& followed = blocks_.emplace_back(
      instance, Context{*instance.block, context.config.section(instance.name).values, shadow_,
                        findings_, is_of_secrets()});
  if (instance.block->offload_target() != nullptr) coprocessors_.push_back(&followed);
  context.platform.on_dma.emplace_back(
      [this, &followed, &instance](const Block& block, Access access, u32 address, u32 size) {
        if (&block == instance.block.get()) followed.follow_dma(access, address, size, writers_);
      });
  context.platform.on_reset.emplace_back([&followed] { followed.reset(); });
}

void CoreRules::host_wrote(u32 address, u32 size) {
  shadow_.mark(address, size, false);
  for (const FollowedBlock& block : blocks_) block.host_wrote(address, size);
}

u32 CoreRules::computed(Value a, Value b) const { return kScalarRules[in_.index].of(a, b); }

Tracked CoreRules::computed_from_registers() const {
  return plane_.result(kScalarRules[in_.index].of(a_, b_, in_.rs1 == in_.rs2), a_.origin,
                       b_.origin);
}

void CoreRules::require_public(Tracked value, std::string_view what) {
  if (value.secret != 0) findings_.note(what, state_.pc, value.origin);
}

bool CoreRules::before(const core::Instruction& in) {
  in_ = in;
  a_ = read(in.rs1);
  b_ = read(in.rs2);
  if (const u32 code = shadow_.load_unnoted(state_.pc, in.length); code != 0) {
    require_public({code, shadow_.origin_of_word(state_.pc, in.length)}, "instruction");
  }
  if (in.kind() != Kind::Alu && in.kind() != Kind::AluImm) check();
  return false;
}

void CoreRules::check() {
  const Tracked& mepc = trap_csrs_[kMepc];
  switch (in_.kind()) {
    case Kind::Branch: return require_public(computed_from_registers(), "branch");
    case Kind::Jalr: return require_public({address().secret & ~1U, a_.origin}, "jump target");
    case Kind::Mret: return require_public({mepc.secret & ~1U, mepc.origin}, "jump target");
    case Kind::Divide:
      require_public({a_.secret, a_.origin}, "dividend");
      return require_public({b_.secret, b_.origin}, "divisor");
    case Kind::Load:
    case Kind::LoadReserved: return require_public({a_.secret, a_.origin}, "load address");
    case Kind::Store:
    case Kind::StoreConditional:
    case Kind::Amo: return check_store();
    case Kind::Offload: return check_offload();
    default: return;
  }
}

void CoreRules::check_store() {
  require_public({a_.secret, a_.origin}, "store address");
  const u32 target = a_.word + in_.imm;
  const u32 size = access_size(in_.row());
  stored_to_ = nullptr;
  if (!shadow_.ram().contains(target, size)) {
    check_device_store(target, {b_.word, b_.secret & low_bytes(size)});
  }
}

void CoreRules::check_device_store(u32 address, Value data) {
  const bool is_memory = shadow_.find(address, 1) != nullptr;
  for (FollowedBlock& block : blocks_) {
    shadow_.set_origin(data.secret != 0 ? b_.origin : kNoOrigin);
    const bool is_its_own = block.check_store(address, data);
    if (is_its_own) stored_to_ = &block;
    if (writers_ != nullptr &&
        (is_its_own || block.instance().block->shape.addresses.contains(address, 1))) {
      block.addressed(is_memory ? 0 : static_cast<u64>(std::popcount(data.secret)));
    }
  }
  const bool is_output =
      std::ranges::find(outputs_, address, &AddressRange::base) != outputs_.end();
  if (stored_to_ != nullptr || is_output || is_memory) return;
  require_public({data.secret, b_.origin}, "device register");
}

u8 CoreRules::operands_of(u32 encoding) {
  auto& [known, operands] = recent_operands_[encoding % recent_operands_.size()];
  if (std::exchange(known, encoding) != encoding) operands = operands_read_by(encoding);
  return operands;
}

void CoreRules::check_offload() {
  const Operand c = read(in_.rs3);
  // Built in place, since the host stalls on copying a structure that it has just written.
  offload_.instruction = in_.encoding;
  offload_.a = a_;
  offload_.b = b_;
  offload_.c = c;
  offload_.traps = false;
  // A field that the block does not read may happen to name a register with a secret.
  const bool has_secret = (a_.secret | b_.secret | c.secret) != 0;
  const u8 operands = has_secret ? operands_of(in_.encoding) : 0;
  shadow_.set_origin((operands & kRs1) != 0 ? a_.origin : kNoOrigin);
  if ((operands & kRs2) != 0) shadow_.add_origin(b_.origin);
  if ((operands & kRs3) != 0) shadow_.add_origin(c.origin);
  const auto taker = std::ranges::find_if(
      coprocessors_, [this](FollowedBlock* block) { return block->check_offload(offload_); });
  offloaded_to_ = taker != coprocessors_.end() ? *taker : nullptr;
  if (writers_ != nullptr && offloaded_to_ != nullptr) {
    offloaded_to_->addressed(offload_.secret_bits_in(operands));
  }
}

// A value that is loaded or stored at a secret address is secret too. An uninitialised address has
// been reported by now, and would only be reported again through its data.
void CoreRules::accessed(Access access, u32 address, u32 size, u32 value) {
  const u32 by_address = all_if(a_.secret != 0 && is_of_secrets());
  shadow_.set_origin(by_address != 0 ? a_.origin : kNoOrigin);
  if (access == Access::Read) {
    u32 secret = shadow_.load(address, size) | by_address;
    if (!shadow_.ram().contains(address, size)) {
      for (FollowedBlock& block : blocks_) secret |= block.follow_load(address, size);
    }
    loaded_ = {{value, secret & low_bytes(size)}, shadow_.origin()};
    return;
  }
  const bool is_amo = in_.kind() == Kind::Amo;
  const u32 secret = (is_amo ? computed(loaded_, b_) : b_.secret) | by_address;
  shadow_.add_origin(b_.origin);
  if (is_amo && in_.index != core::row_of("amoswap.w")) shadow_.add_origin(loaded_.origin);
  shadow_.store(address, size, secret);
  if (!is_of_secrets() && secret != 0) {
    quick_.names.store(address, in_.rs2, is_amo ? 0 : secret & low_bytes(size));
  }
  if (stored_to_ != nullptr) stored_to_->follow_store(address, size, {value, secret});
}

void CoreRules::retired(const core::Instruction& in, u32 pc) {
  Tracked result;
  switch (in.kind()) {
    case Kind::Alu:
      if (in.rd == 0) return mark(pc);
      [[fallthrough]];
    case Kind::Divide: result = computed_from_registers(); break;
    case Kind::AluImm: result = {computed(a_, {in.imm}), a_.origin}; break;
    case Kind::Load: result = {in.row().compute(loaded_.secret, 0), loaded_.origin}; break;
    case Kind::LoadReserved:
    case Kind::Amo: result = {loaded_.secret, loaded_.origin}; break;
    case Kind::StoreConditional: result = {a_.secret != 0 ? 1U : 0U, a_.origin}; break;
    case Kind::Csr: result = follow_csr(pc); break;
    case Kind::Offload: result = follow_offload(); break;
    case Kind::FenceI: core_.forget_code(); break;  // Stores may have made code secret.
    default: break;
  }
  if (in.rd == 0) return;
  if (!is_of_secrets() && result.secret != 0) {
    const Value second = in.kind() == Kind::Alu ? Value(b_) : Value{in.imm};
    result.secret =
        quick_.names.follow(in.index, in.rd, {in.rs1, a_}, {in.rs2, second}, result.secret);
  }
  // A block's rules may make a secret of their own, which then has no origin yet.
  plane_.registers[in.rd] = plane_.result(result.secret, std::max(result.origin, kUnlabelled));
}

Tracked CoreRules::follow_offload() const {
  u32 secret = 0;
  if (offloaded_to_ != nullptr) {
    secret = offloaded_to_->follow_offload(offload_);
  } else if (is_of_secrets()) {
    // A user's RTL has accepted an instruction that no block describes, so it may use any operand.
    secret = all_if((offload_.a.secret | offload_.b.secret | offload_.c.secret) != 0);
  }
  return plane_.result(secret, shadow_.origin());
}

void CoreRules::mark(u32 pc) {
  const bool is_secret = in_.index == core::row_of("slt");
  if (!is_of_secrets() || (!is_secret && in_.index != core::row_of("sltu"))) return;
  const u32 marked =
      plane_.follow_mark({a_.word, b_.word}, is_secret, quick_.calls.site(pc), console_);
  if (is_secret) bytes_marked_secret_ += marked;
  if (is_secret && quick_.may_have_run(a_.word, b_.word)) core_.forget_code();
}

Tracked CoreRules::follow_csr(u32 pc) {
  const u32 index = in_.imm - kMscratch;
  if (index >= trap_csrs_.size()) {
    if (a_.secret != 0) findings_.note("control register", pc, a_.origin);
    return {};
  }
  const Tracked old = trap_csrs_[index];
  const bool is_immediate = in_.row().format == core::Format::CsrImm;
  const Value operand = is_immediate ? Value{bits(in_.encoding, 19, 15)} : Value(a_);
  const bool keeps_old = in_.index != core::row_of("csrrw");
  // The CSR's old value is not known here, so assume that every secret operand bit reaches it.
  trap_csrs_[index] = plane_.result(computed({0, old.secret}, operand) | operand.secret, a_.origin,
                                    keeps_old ? old.origin : kNoOrigin);
  return old;
}

void CoreRules::trapped(const core::Trap& trap) {
  using enum core::Cause;
  trap_csrs_[kMepc] = trap_csrs_[kMcause] = trap_csrs_[kMtval] = {};
  if (trap.cause == IllegalInstruction) {
    shadow_.set_origin(kNoOrigin);
    const u32 code = shadow_.load(trap.pc, in_.length);
    trap_csrs_[kMtval] = {code, shadow_.origin()};
  }
  const bool is_from_block = in_.kind() == Kind::Offload && !is_interrupt(trap.cause) &&
                             trap.cause != FetchFault && trap.cause != IllegalInstruction;
  if (is_from_block) {
    offload_.traps = true;
    trap_csrs_[kMtval] = follow_offload();
    return;
  }
  if (trap.cause >= LoadMisaligned && trap.cause <= StoreFault) {
    trap_csrs_[kMtval] = plane_.result(address().secret, a_.origin);
  }
  // A store that runs over the end of a memory may have written its first bytes.
  if (trap.cause == StoreFault && b_.secret != 0) {
    shadow_.set_origin(b_.origin);
    shadow_.mark(trap.value, access_size(in_.row()), true);
  }
}

}  // namespace pqvp::leaks
