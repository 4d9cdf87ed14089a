#include <fmt/format.h>

#include <utility>

#include "models/common/leaks/block_rules.hpp"
#include "models/vector/leak_flow.hpp"
#include "models/vector/vector.hpp"

namespace pqvp::leaks {
namespace {

using vector::Fields;
using Mode = vector::Transfer::Mode;

class VectorRules final : public OriginRules {
 public:
  explicit VectorRules(const Context& context)
      : unit_(context.block),
        shadow_(context.shadow),
        findings_(context.findings),
        view_(static_cast<u32>(context.settings.at("vlen") / 8)) {}

  bool check_offload(const Offload& offload) override {
    const Fields fields(offload.instruction);
    switch (vector_class(offload.instruction)) {
      case VectorClass::None: return false;
      case VectorClass::Csr:
        findings_.require_public(csr_operand(offload) & ~vxsat_bit(offload), "control register");
        return true;
      case VectorClass::Configuration:
        findings_.require_public(length_of(offload), "vector length");
        findings_.require_public(type_of(offload), "vector type");
        return true;
      default: break;
    }
    look_at_unit();
    flow_ = &flow_of(offload.instruction);
    const vector::Plan& plan = flow_->plan();
    if (!plan.defect.empty()) return true;
    if (plan.computation == nullptr) {
      check_transfer(offload, fields);
      return true;
    }
    for (const RegisterBytes source : flow_->sources(view_.words)) note_read(source);
    if (plan.computation->shape == vector::Shape::Divide) check_division(offload, fields);
    return true;
  }

  u32 follow_offload(const Offload& offload) override {
    if (shadow_.keeps_writers()) note_writer(offload);
    switch (vector_class(offload.instruction)) {
      case VectorClass::Csr: return follow_csr(offload);
      case VectorClass::Configuration: return all_if((length_of(offload) | type_of(offload)) != 0);
      case VectorClass::Computation: return follow_computation(offload);
      default:
        follow_transfer(offload, Fields(offload.instruction));
        return all_if(offload.traps && addresses_are_secret_);
    }
  }

  std::vector<HeldSecret> held_secrets() const override {
    std::vector<HeldSecret> held = {
        operands_, {"vxsat", view_.secrets.saturated ? 1U : 0U, vxsat_writer_, vxsat_origin_}};
    const std::span<const u8> all = view_.secrets.registers;
    const u32 bytes = view_.secrets.register_bytes;
    for (u32 at = 0; at < all.size(); ++at) {
      if (all[at] == 0) continue;
      held.push_back({fmt::format("v{}", at / bytes), count_secret_bits(all.subspan(at, 1)),
                      writers_[at], origins_[at]});
    }
    return held;
  }

 private:
  void note_writer(const Offload& offload) {
    const u32 writer = shadow_.writer();
    const VectorClass kind = vector_class(offload.instruction);
    operands_.set(offload.secret_bits_in(operands_read_by(offload.instruction)), shadow_);
    // Only the instruction that makes vxsat secret is still the writer afterwards.
    if (!view_.secrets.saturated) vxsat_writer_ = writer;
    if (kind == VectorClass::Csr || kind == VectorClass::Configuration) return;
    const auto fill = [&](RegisterBytes part) {
      const std::span<u8> secrets = secrets_of(part);
      std::fill_n(writers_.begin() + offset_of(secrets.data()), secrets.size(), writer);
    };
    const vector::Plan& plan = flow_->plan();
    if (plan.computation == nullptr && plan.transfer.mode == Mode::Whole) {
      const u32 registers = plan.transfer.stores ? 0 : plan.transfer.fields;
      return fill({Fields(offload.instruction).vd, registers * view_.words.register_bytes});
    }
    const auto [first, bytes] = flow_->written(view_.words);
    for (u32 field = 0; field < flow_->destination().fields; ++field) {
      fill({first + field * flow_->destination().registers, bytes});
    }
  }

  std::span<u8> secrets_of(RegisterBytes part) {
    const std::span rest =
        std::span(view_.secrets.registers).subspan(part.reg * view_.words.register_bytes);
    return rest.first(std::min<std::size_t>(part.bytes, rest.size()));
  }
  std::ptrdiff_t offset_of(const u8* secret) const {
    return secret - view_.secrets.registers.data();
  }
  Origin* origins_of(const u8* secret) { return origins_.data() + offset_of(secret); }

  void note_read(RegisterBytes part) {
    const std::span<u8> secrets = secrets_of(part);
    shadow_.add_origin(shadow_.origins().of_bytes(secrets, origins_of(secrets.data())));
  }

  u32 follow_computation(const Offload& offload) {
    const bool was_saturated = std::exchange(view_.secrets.saturated, false);
    const u32 result = flow_->follow(view_, offload.a);
    if (view_.secrets.saturated) {
      vxsat_origin_ =
          shadow_.origins().join(was_saturated ? vxsat_origin_ : kNoOrigin, shadow_.origin());
    }
    view_.secrets.saturated |= was_saturated;
    const std::span<u8> written = secrets_of(flow_->written(view_.words));
    fill_origins({origins_of(written.data()), written.size()}, shadow_.origin());
    return result;
  }

  // These three return an operand's secret bits, or 0 if the operand is an immediate.
  static u32 length_of(const Offload& in) {
    return bits(in.instruction, 31, 30) == 3 ? 0 : in.a.secret;
  }
  static u32 type_of(const Offload& in) {
    return bits(in.instruction, 31, 30) == 2 ? in.b.secret : 0;
  }
  static u32 csr_operand(const Offload& in) {
    return Fields(in.instruction).funct3 > 4 ? 0 : in.a.secret;
  }

  static u32 vxsat_bit(const Offload& in) {
    const u32 number = bits(in.instruction, 31, 20);
    return number == kVxsat || number == kVcsr ? 1 : 0;
  }

  u32 follow_csr(const Offload& offload) {
    if (vxsat_bit(offload) == 0) return 0;
    const bool overwrites = Fields(offload.instruction).funct3 % 4 == 1;
    const bool old = view_.secrets.saturated;
    view_.secrets.saturated = (old && !overwrites) || (csr_operand(offload) & 1) != 0;
    if (old) shadow_.add_origin(vxsat_origin_);
    vxsat_origin_ = shadow_.origin();
    return old ? 1 : 0;
  }

  void look_at_unit() {
    NamedState state = unit_.named_state();
    std::memcpy(view_.words.registers.data(), state.all("v").data(), view_.words.registers.size());
    view_.words.vtype = view_.secrets.vtype = state["vtype"];
    view_.words.vl = view_.secrets.vl = state["vl"];
    view_.words.vstart = view_.secrets.vstart = state["vstart"];
  }

  const VectorFlow& flow_of(u32 instruction) {
    constexpr std::size_t kMaxFlows = 1 << 16;
    if (flows_.size() > kMaxFlows) flows_.clear();
    const u32 vtype = view_.words.vtype;
    return flows_.try_emplace(u64{vtype} << 32 | instruction, instruction, vtype).first->second;
  }

  // The secret bits of a group's active elements, in one word.
  u32 secrets_in(const Fields& fields, u32 reg, int width) {
    u32 secret = 0;
    for (u32 i = view_.words.vstart; i < view_.words.vl; ++i) {
      if (view_.activity(fields, i).most() != 0) secret |= view_.element(reg, width, i).secret;
    }
    return secret;
  }

  void check_division(const Offload& offload, const Fields& fields) {
    const int width = flow_->plan().widest;
    findings_.require_public(secrets_in(fields, fields.vs2, width), "dividend");
    findings_.require_public(
        fields.has_vs1() ? secrets_in(fields, fields.vs1, width) : offload.a.secret, "divisor");
  }

  void check_transfer(const Offload& offload, const Fields& fields) {
    const vector::Transfer& transfer = flow_->plan().transfer;
    const u32 stride = transfer.mode == Mode::Strided ? offload.b.secret : 0;
    const u32 index = transfer.is_indexed() ? secrets_in(fields, fields.vs2, transfer.width) : 0;
    u32 mask = 0;
    for (u32 i = view_.words.vstart; fields.is_masked && i < view_.words.vl; ++i) {
      mask |= view_.bit(0, i).secret;
    }
    if (index != 0) note_read({fields.vs2, view_.words.vl << transfer.width});
    if (mask != 0) note_read({0, (view_.words.vl + 7) / 8});
    findings_.require_public(offload.a.secret, "vector base");
    findings_.require_public(stride, "vector stride");
    findings_.require_public(index, "vector index");
    findings_.require_public(mask, "vector mask");
    addresses_are_secret_ = (offload.a.secret | stride | index | mask) != 0;
  }

  void follow_transfer(const Offload& offload, const Fields& fields) {
    const vector::Plan& plan = flow_->plan();
    const vector::Transfer& transfer = plan.transfer;
    const vector::State& state = view_.words;
    u8* const data = view_.secrets.at(fields.vd);
    const u32 size = 1U << plan.data_width;
    // The element of a bus error, or else one past them all.
    u32 failed = transfer.mode == Mode::FirstFault ? unit_.named_state()["vl"] : ~0U;
    if (offload.traps) failed = unit_.named_state()["vstart"];
    const bool is_plain = transfer.mode == Mode::Unit && !fields.is_masked && transfer.fields == 1;
    if (is_plain || transfer.mode == Mode::Mask || transfer.mode == Mode::Whole) {
      u32 end = transfer.mode == Mode::Mask ? (state.vl + 7) / 8 : state.vl * size;
      if (transfer.mode == Mode::Whole) end = transfer.fields * state.register_bytes;
      const u32 first = state.vstart * size;
      if (first >= end) return;
      const u32 stop = offload.traps ? std::clamp(failed * size, first, end) : end;
      move(offload.a.word + first, {data + first, stop - first});
      mix(offload.a.word + stop, {data + stop, end - stop});
      return;
    }
    const u32 stride = transfer.mode == Mode::Strided ? offload.b.word : transfer.fields * size;
    for (u32 i = state.vstart; i < state.vl; ++i) {
      if (view_.activity(fields, i).word == 0) continue;
      const u32 address =
          offload.a.word +
          (transfer.is_indexed() ? view_.element(fields.vs2, transfer.width, i).word : i * stride);
      for (u32 field = 0; field < transfer.fields; ++field) {
        u8* const group = view_.secrets.at(fields.vd + field * plan.field_registers);
        const std::span element(group + (i << plan.data_width), size);
        i < failed ? move(address + field * size, element) : mix(address + field * size, element);
      }
    }
  }

  void move(u32 address, std::span<u8> in_register) {
    u8* const secrets = shadow_.find(address, static_cast<u32>(in_register.size()));
    if (secrets == nullptr) return mix(address, in_register);  // It spans two memories.
    const std::span in_memory(secrets, in_register.size());
    const bool stores = flow_->plan().transfer.stores;
    RamView{address, in_memory}.transfer(stores ? Access::Write : Access::Read, address,
                                         in_register);
    const std::span ours(origins_of(in_register.data()), in_register.size());
    const std::span theirs(shadow_.find_origins(address, 1), in_register.size());
    const std::span moved = stores ? in_memory : in_register;
    const std::span origins = stores ? theirs : ours;
    if (has_secret(moved)) std::ranges::copy(stores ? ours : theirs, origins.begin());
    if (addresses_are_secret_) {
      shadow_.add_origin(shadow_.origins().of_bytes(moved, origins.data()));
      fill_origins(origins, shadow_.origin());
      std::ranges::fill(moved, 0xff);
    }
    if (stores) shadow_.note_writer(address, static_cast<u32>(in_memory.size()));
  }

  // For bytes that may or may not have moved, as from the element of a bus error on.
  void mix(u32 address, std::span<u8> in_register) {
    for (u8& ours : in_register) {
      u8* const theirs = shadow_.find(address++, 1);
      if (theirs == nullptr) continue;
      u8& destination = flow_->plan().transfer.stores ? *theirs : ours;
      shadow_.note_read(address - 1, 1);
      shadow_.add_origin(shadow_.origins().of_bytes({&ours, 1}, origins_of(&ours)));
      destination = addresses_are_secret_ ? 0xff : ours | *theirs;
      if (flow_->plan().transfer.stores) {
        shadow_.note_write(address - 1, 1);
      } else {
        *origins_of(&ours) = shadow_.origin();
      }
    }
  }

  const Block& unit_;
  const leaks::ShadowMemory& shadow_;
  Reporter& findings_;
  VectorView view_;
  std::unordered_map<u64, VectorFlow> flows_;
  const VectorFlow* flow_ = nullptr;
  bool addresses_are_secret_ = false;
  std::vector<u32> writers_ = std::vector<u32>(view_.secrets.registers.size());  // By byte.
  std::vector<Origin> origins_ = std::vector<Origin>(writers_.size());
  u32 vxsat_writer_ = 0;
  Origin vxsat_origin_ = kNoOrigin;
  HeldSecret operands_{"operands"};  // The RTL keeps the scalars of the last instruction.
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::vector {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::VectorRules>(context);
}

}  // namespace pqvp::vector
