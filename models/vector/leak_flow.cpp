#include "models/vector/leak_flow.hpp"

#include "models/core/isa/semantics.hpp"

namespace pqvp::leaks {
namespace {

using vector::Shape;

u32 of_reversed_difference(Value a, Value b) { return of_difference(b, a); }
u32 of_first(Value a, Value /*b*/) { return a.secret; }
u32 of_second(Value /*a*/, Value b) { return b.secret; }
constexpr Rule kLeft = of_shift<core::detail::sll>;
constexpr Rule kRight = of_shift<core::detail::srl>;
constexpr Rule kSignedRight = of_shift<core::detail::sra>;

constexpr u8 kSigned = 1;
constexpr u8 kCancels = 2;  // With one register as both operands, its result is a constant.
constexpr u8 kSaturates = 4;

struct NamedRule {
  std::string_view name;
  Rule rule;
  u8 flags = 0;
};

// For an instruction not listed here, any secret operand bit makes the whole element secret.
// clang-format off
constexpr NamedRule kNamedRules[] = {
    {"vadd", of_sum}, {"vwaddu", of_sum}, {"vwadd", of_sum, kSigned},
    {"vsub", of_difference, kCancels}, {"vrsub", of_reversed_difference},
    {"vwsubu", of_difference}, {"vwsub", of_difference, kSigned},
    {"vmul", of_product}, {"vwmulu", of_product}, {"vwmul", of_product, kSigned},
    {"vand", of_and}, {"vor", of_or}, {"vxor", of_xor, kCancels}, {"vmv", of_second},
    {"vsll", kLeft}, {"vsrl", kRight}, {"vnsrl", kRight},
    {"vsra", kSignedRight, kSigned}, {"vnsra", kSignedRight, kSigned},
    {"vzext.vf2", of_first}, {"vsext.vf2", of_first, kSigned},
    {"vzext.vf4", of_first}, {"vsext.vf4", of_first, kSigned},
    {"vmseq", of_equality, kCancels}, {"vmsne", of_equality, kCancels},
    {"vmand.mm", of_and}, {"vmnand.mm", of_and}, {"vmandn.mm", of_and_not, kCancels},
    {"vmor.mm", of_or}, {"vmnor.mm", of_or}, {"vmorn.mm", of_or_not, kCancels},
    {"vmxor.mm", of_xor, kCancels}, {"vmxnor.mm", of_xor, kCancels},
    {"vsadd", of_anything, kSaturates}, {"vsaddu", of_anything, kSaturates},
    {"vssub", of_anything, kSaturates}, {"vssubu", of_anything, kSaturates},
    {"vnclip", of_anything, kSaturates}, {"vnclipu", of_anything, kSaturates},
    {"vsmul", of_anything, kSaturates},
};
// clang-format on

u32 read_element(const u8* group, int width, u32 index) {
  if (width == 0) return vector::element<0>(group, index);
  return width == 1 ? vector::element<1>(group, index) : vector::element<2>(group, index);
}

void write_element(u8* group, int width, u32 index, u32 secret) {
  if (width == 0) return vector::set_element<0>(group, index, secret);
  if (width == 1) return vector::set_element<1>(group, index, secret);
  vector::set_element<2>(group, index, secret);
}

Value extended(Value value, int width, bool is_signed) {
  const auto extend = [&](u32 word) {
    return is_signed ? sign_extend(word, 8U << width) : bits(word, (8U << width) - 1, 0);
  };
  return {extend(value.word), extend(value.secret)};
}

// How much wider than SEW the elements of vd and vs2 are.
std::pair<int, int> widening_of(Shape shape) {
  switch (shape) {
    case Shape::Widen:
    case Shape::WidenAccumulate:
    case Shape::WideReduce: return {1, 0};
    case Shape::WideFirst: return {1, 1};
    case Shape::Narrow: return {0, 1};
    case Shape::Extend2: return {0, -1};
    case Shape::Extend4: return {0, -2};
    default: return {0, 0};
  }
}

}  // namespace

Value VectorView::element(u32 reg, int width, u32 index) {
  return {read_element(words.at(reg), width, index), read_element(secrets.at(reg), width, index)};
}

Value VectorView::bit(u32 reg, u32 index) {
  return {u32{vector::mask_bit(words.at(reg), index)},
          u32{vector::mask_bit(secrets.at(reg), index)}};
}

VectorFlow::VectorFlow(u32 instruction, u32 vtype)
    : plan_(instruction, vtype),
      destination_(vector::destination_of(instruction, vtype)),
      fields_(instruction),
      width_(vector::Type(vtype).width) {
  if (plan_.computation == nullptr) return;
  const NamedRule* entry =
      std::ranges::find(kNamedRules, plan_.computation->name, &NamedRule::name);
  if (entry == std::end(kNamedRules)) return;
  rule_ = entry->rule;
  is_signed_ = (entry->flags & kSigned) != 0;
  cancels_ = (entry->flags & kCancels) != 0 && plan_.reads_vs1 && fields_.vs1 == fields_.vs2;
  saturates_ = (entry->flags & kSaturates) != 0;
}

RegisterBytes VectorFlow::written(const vector::State& state) const {
  using Body = vector::Destination::Body;
  if (plan_.computation != nullptr && plan_.computation->shape == Shape::MoveRegisters) {
    return {fields_.vd, (fields_.vs1 + 1) * state.register_bytes};
  }
  if (destination_.registers == 0) return {};
  const u32 elements = destination_.body == Body::One ? 1 : state.vl;
  const u32 element_bits = destination_.body == Body::MaskBytes ? 1 : destination_.element_bits;
  return {destination_.first, (elements * element_bits + 7) / 8};
}

std::array<RegisterBytes, 4> VectorFlow::sources(const vector::State& state) const {
  const Shape shape = plan_.computation->shape;
  const u32 mask = (state.vl + 7) / 8;
  const RegisterBytes result = written(state);
  u32 vs2 = state.vl << (width_ + widening_of(shape).second);
  u32 vs1 = plan_.reads_vs1 ? state.vl << width_ : 0;
  bool keeps = destination_.has_inactive || state.vstart != 0 ||
               (destination_.element_bits == 1 && state.vl % 8 != 0);
  switch (shape) {
    case Shape::Move:
    case Shape::Index: vs2 = 0; break;
    case Shape::FromScalar: vs2 = 0, keeps |= state.vl == 0; break;
    case Shape::ToScalar: vs2 = 1U << width_; break;
    case Shape::MaskLogic: vs2 = vs1 = mask; break;
    case Shape::MaskToScalar:
    case Shape::MaskPrefix:
    case Shape::Iota: vs2 = mask; break;
    case Shape::Reduce:
    case Shape::WideReduce: vs1 = result.bytes, keeps |= state.vl == 0; break;
    case Shape::Gather16: vs1 = 2 * state.vl; [[fallthrough]];
    case Shape::Gather:
    case Shape::SlideDown: vs2 = destination_.registers * state.register_bytes; break;
    case Shape::MoveRegisters: vs2 = result.bytes; break;
    case Shape::Compress: vs1 = mask; [[fallthrough]];
    case Shape::SlideUp:
    case Shape::Accumulate:
    case Shape::WidenAccumulate: keeps = true; break;
    default: break;
  }
  return {{{fields_.vs2, vs2},
           {fields_.vs1, vs1},
           {0, fields_.is_masked ? mask : 0},
           keeps ? result : RegisterBytes{}}};
}

u32 VectorFlow::follow(VectorView& view, Value scalar) const {
  if (fields_.has_immediate()) scalar = {plan_.immediate};
  if (fields_.has_vs1()) scalar = {};
  switch (plan_.computation->shape) {
    case Shape::MaskLogic: follow_mask_logic(view); return 0;
    case Shape::Reduce:
    case Shape::WideReduce:
    case Shape::MaskToScalar:
    case Shape::MaskPrefix:
    case Shape::Iota:
    case Shape::Index: return follow_summary(view);
    case Shape::ToScalar:
    case Shape::FromScalar:
    case Shape::SlideUp:
    case Shape::SlideDown:
    case Shape::Gather:
    case Shape::Gather16:
    case Shape::Compress:
    case Shape::MoveRegisters: return follow_move(view, scalar);
    default: follow_elements(view, scalar); return 0;
  }
}

u32 VectorFlow::of_element(Value a, Value b, Value d, Value carry) const {
  switch (plan_.computation->shape) {
    case Shape::CarryIn:
      if (plan_.computation->name == "vmerge") {
        return carry.secret != 0 ? of_either(a, b) : (carry.word != 0 ? b : a).secret;
      }
      [[fallthrough]];
    case Shape::CarryOut: return of_anything(a, b) | all_if(carry.secret != 0);
    case Shape::Accumulate:
    case Shape::WidenAccumulate: return of_anything(a, b) | all_if(d.secret != 0);
    default: return cancels_ ? 0 : rule_(a, b);
  }
}

// For whole words of two vectors, whatever the width of their elements.
template <Rule Combine>
void VectorFlow::follow_bitwise(VectorView& view) const {
  u8* const vd = view.secrets.at(fields_.vd);
  for (u32 i = 0, words = (view.words.vl << width_) / 4; i < words; ++i) {
    write_element(vd, 2, i,
                  Combine(view.element(fields_.vs2, 2, i), view.element(fields_.vs1, 2, i)));
  }
}

[[gnu::flatten]] void VectorFlow::follow_elements(VectorView& view, Value scalar) const {
  if (plan_.reads_vs1 && !fields_.is_masked && !cancels_ && view.words.vstart == 0 &&
      (view.words.vl << width_) % 4 == 0) {
    if (rule_ == of_xor) return follow_bitwise<of_xor>(view);
    if (rule_ == of_and) return follow_bitwise<of_and>(view);
    if (rule_ == of_or) return follow_bitwise<of_or>(view);
  }
  const Shape shape = plan_.computation->shape;
  const bool writes_mask = shape == Shape::Compare || shape == Shape::CarryOut;
  const bool mask_is_operand = shape == Shape::CarryIn || shape == Shape::CarryOut;
  const bool shifts = rule_ == kLeft || rule_ == kRight || rule_ == kSignedRight;
  const int d_width = width_ + widening_of(shape).first;
  const int a_width = width_ + widening_of(shape).second;
  u8* const vd = view.secrets.at(fields_.vd);
  for (u32 i = view.words.vstart; i < view.words.vl; ++i) {
    const Value mask = view.activity(fields_, i);
    if (!mask_is_operand && mask.most() == 0) continue;
    const Value a = extended(view.element(fields_.vs2, a_width, i), a_width, is_signed_);
    Value b = extended(plan_.reads_vs1 ? view.element(fields_.vs1, width_, i) : scalar, width_,
                       is_signed_);
    if (shifts) b = {b.word % (8U << a_width), b.secret % (8U << a_width)};
    const Value d = writes_mask ? Value{} : view.element(fields_.vd, d_width, i);
    const u32 secret = of_element(a, b, d, mask) | all_if(!mask_is_operand && mask.secret != 0);
    if (saturates_ && secret != 0) view.secrets.saturated = true;
    if (writes_mask) {
      vector::set_mask_bit(vd, i, secret != 0);
    } else {
      write_element(vd, d_width, i, secret);
    }
  }
}

void VectorFlow::follow_mask_logic(VectorView& view) const {
  for (u32 i = view.words.vstart; i < view.words.vl; ++i) {
    const u32 secret = of_element(view.bit(fields_.vs2, i), view.bit(fields_.vs1, i), {}, {});
    vector::set_mask_bit(view.secrets.at(fields_.vd), i, secret != 0);
  }
}

// Each result depends on all the active elements so far.
u32 VectorFlow::follow_summary(VectorView& view) const {
  const Shape shape = plan_.computation->shape;
  const bool reduces = shape == Shape::Reduce || shape == Shape::WideReduce;
  const int d_width = width_ + widening_of(shape).first;
  u8* const vd = view.secrets.at(fields_.vd);
  u32 secret = reduces ? view.element(fields_.vs1, d_width, 0).secret : 0;
  for (u32 i = view.words.vstart; i < view.words.vl; ++i) {
    const Value mask = view.activity(fields_, i);
    if (mask.most() == 0) continue;
    if (shape == Shape::Index) {
      write_element(vd, width_, i, all_if(mask.secret != 0));
      continue;
    }
    secret |= mask.secret |
              (reduces ? view.element(fields_.vs2, width_, i) : view.bit(fields_.vs2, i)).secret;
    if (shape == Shape::MaskPrefix) vector::set_mask_bit(vd, i, secret != 0);
    if (shape == Shape::Iota) write_element(vd, width_, i, all_if(secret != 0));
  }
  if (reduces && view.words.vl != 0) write_element(vd, d_width, 0, all_if(secret != 0));
  return all_if(secret != 0);
}

// Runs the instruction's own kernel on the secret bits, so that they move with the elements. An
// element whose source was chosen by a secret then becomes wholly secret.
u32 VectorFlow::follow_move(VectorView& view, Value scalar) const {
  const Shape shape = plan_.computation->shape;
  const bool scalar_is_data =
      shape == Shape::FromScalar || plan_.computation->name.starts_with("vslide1");
  vector::State& secrets = view.secrets;
  const u32 result = plan_.kernel({secrets, secrets.at(fields_.vd), secrets.at(fields_.vs2),
                                   plan_.reads_vs1 ? view.words.at(fields_.vs1) : nullptr,
                                   fields_.is_masked ? view.words.at(0) : nullptr,
                                   scalar_is_data ? scalar.secret : scalar.word});
  if (shape == Shape::ToScalar || shape == Shape::FromScalar || shape == Shape::MoveRegisters) {
    return result;
  }
  u32 choice = scalar_is_data ? 0 : scalar.secret;
  u32 kept = 0;
  for (u32 i = view.words.vstart; i < view.words.vl; ++i) {
    if (shape == Shape::Compress) {
      choice |= view.bit(fields_.vs1, i).secret;
      if (choice == 0) kept += view.bit(fields_.vs1, i).word;
      continue;
    }
    if (plan_.reads_vs1) {
      choice = view.element(fields_.vs1, shape == Shape::Gather16 ? 1 : width_, i).secret;
    }
    const Value mask = view.activity(fields_, i);
    if (mask.secret != 0 || (mask.word != 0 && choice != 0)) {
      write_element(secrets.at(fields_.vd), width_, i, kAllSecret);
    }
  }
  if (shape == Shape::Compress && choice != 0) {
    std::memset(secrets.at(fields_.vd) + (kept << width_), 0xff, (view.words.vl - kept) << width_);
  }
  return 0;
}

}  // namespace pqvp::leaks
