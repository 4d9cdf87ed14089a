// What RVV 1.0 lets an implementation choose, for lockstep with someone else's RTL.
#include <algorithm>
#include <utility>

#include "models/vector/vector.hpp"

namespace pqvp::vector {
namespace {

constexpr unsigned kTailAgnosticBit = 6;
constexpr unsigned kMaskAgnosticBit = 7;

// The elements of an instruction's destination that it need not leave undisturbed.
class AgnosticElements {
 public:
  // Takes the state as it is before the instruction.
  AgnosticElements(u32 instruction, State& state)
      : target_(destination_of(instruction, state.vtype)), body_(state.vl), first_(state.vstart) {
    const Fields fields(instruction);
    if (target_.body == Destination::Body::One) body_ = 1;
    if (target_.body == Destination::Body::MaskBytes) body_ = (state.vl + 7) / 8;
    if (target_.body == Destination::Body::Selected) {
      body_ = 0;
      for (u32 i = 0; i < state.vl; ++i) body_ += mask_bit(state.at(fields.vs1), i) ? 1 : 0;
    }
    const bool is_mask = target_.element_bits == 1 || target_.body == Destination::Body::MaskBytes;
    count_ = target_.registers * 8 * state.register_bytes / target_.element_bits;
    if (!is_mask && bits(state.vtype, kTailAgnosticBit, kTailAgnosticBit) == 0) count_ = body_;
    if (target_.has_inactive && bits(state.vtype, kMaskAgnosticBit, kMaskAgnosticBit) != 0) {
      mask_.assign(state.at(0), state.at(0) + state.register_bytes);
    }
    if (target_.registers == 0 || state.vstart >= state.vl) count_ = 0;
  }

  bool any() const { return count_ != 0 && (body_ < count_ || !mask_.empty()); }

  // Copies each that holds a legal value: all ones, or anything in the tail of a mask.
  void adopt(const u8* chosen, State& state) const {
    for (u32 field = 0; field < target_.fields; ++field) {
      u8* const ours = state.at(target_.first + field * target_.registers);
      const u8* const theirs = chosen + (ours - state.at(0));
      for (u32 i = first_; i < count_; ++i) {
        if (i >= body_ || (!mask_.empty() && !mask_bit(mask_.data(), i))) adopt(theirs, ours, i);
      }
    }
  }

 private:
  void adopt(const u8* theirs, u8* ours, u32 index) const {
    if (target_.element_bits == 1) {
      const bool bit = mask_bit(theirs, index);
      if (bit || index >= body_) set_mask_bit(ours, index, bit);
      return;
    }
    const std::size_t bytes = target_.element_bits / 8;
    const std::span element(theirs + index * bytes, bytes);
    if (std::ranges::all_of(element, [](u8 byte) { return byte == 0xff; })) {
      std::ranges::copy(element, ours + index * bytes);
    }
  }

  Destination target_;
  u32 body_;
  u32 first_;
  u32 count_ = 0;
  std::vector<u8> mask_;  // Empty unless inactive elements are agnostic.
};

// Copies the active elements of a load's destination from `first` on.
void adopt_unfinished(const Plan& plan, const Fields& fields, u32 first, u32 length,
                      const u8* chosen, State& state) {
  u32 groups = plan.transfer.fields;
  if (plan.transfer.mode == Transfer::Mode::Mask) length = (length + 7) / 8;
  if (plan.transfer.mode == Transfer::Mode::Whole) {
    length = std::exchange(groups, 1) * state.register_bytes >> plan.data_width;
  }
  for (u32 i = first; i < length; ++i) {
    if (fields.is_masked && !mask_bit(state.at(0), i)) continue;
    for (u32 field = 0; field < groups; ++field) {
      u8* const ours = state.at(fields.vd + field * plan.field_registers) + (i << plan.data_width);
      std::copy_n(chosen + (ours - state.at(0)), 1U << plan.data_width, ours);
    }
  }
}

}  // namespace

OffloadResponse Model::offload_like(const OffloadRequest& request, const OffloadResponse& rtl,
                                    const std::function<std::vector<u32>()>& rtl_state) {
  const VectorClass kind = vector_class(request.instruction);
  if (kind == VectorClass::None) return offload(request);
  const bool is_first = !std::exchange(has_met_rtl_, true);
  if (kind != VectorClass::Csr && kind != VectorClass::Configuration) {
    const AgnosticElements agnostic(request.instruction, state_);
    const u32 length = state_.vl;
    memory_.follows_rtl = true;
    const OffloadResponse response = offload(request);
    if (response.accepted && agnostic.any()) {
      agnostic.adopt(reinterpret_cast<const u8*>(rtl_state().data()), state_);
    }
    if (!response.traps && state_.vl == length) return response;
    // From the element of a bus error on, a load may leave anything.
    if (kind == VectorClass::Load) {
      adopt_unfinished(plan_for(request.instruction), Fields(request.instruction),
                       response.traps ? state_.vstart : state_.vl, length,
                       reinterpret_cast<const u8*>(rtl_state().data()), state_);
    }
    return response;
  }

  // The registers may hold anything after reset.
  if (is_first) std::memcpy(state_.at(0), rtl_state().data(), state_.registers.size());
  const u32 wanted = wanted_length(request);
  OffloadResponse response = offload(request);
  // A length between one and two groups' worth may be shared out evenly.
  const bool may_split = kind == VectorClass::Configuration && response.accepted &&
                         wanted > state_.vl && wanted < 2 * state_.vl;
  if (may_split && rtl.result >= (wanted + 1) / 2 && rtl.result < state_.vl) {
    response.result = state_.vl = rtl.result;
  }
  return response;
}

}  // namespace pqvp::vector
