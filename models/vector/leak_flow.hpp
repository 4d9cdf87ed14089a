#pragma once

#include "models/common/leaks/value.hpp"
#include "models/vector/plan.hpp"

namespace pqvp::leaks {

// The vector unit as it was before an instruction, and its secret bits in the same form.
struct VectorView {
  explicit VectorView(u32 register_bytes) : words{register_bytes}, secrets{register_bytes} {}

  // Widths are logarithms of bytes.
  Value element(u32 reg, int width, u32 index);
  Value bit(u32 reg, u32 index);
  // The element's mask bit, or 1 if the instruction is unmasked.
  Value activity(const vector::Fields& fields, u32 index) {
    return fields.is_masked ? bit(0, index) : Value{1};
  }

  vector::State words;
  vector::State secrets;  // Its `saturated` says whether vxsat is secret.
};

// Some bytes of the vector registers, from the start of one on.
struct RegisterBytes {
  u32 reg = 0;
  u32 bytes = 0;
};

// How secrecy passes through a computation under one vtype.
class VectorFlow {
 public:
  VectorFlow(u32 instruction, u32 vtype);

  const vector::Plan& plan() const { return plan_; }
  const vector::Destination& destination() const { return destination_; }
  // What a computation reads. Its destination counts if some of that may stay as it is.
  std::array<RegisterBytes, 4> sources(const vector::State& state) const;
  // What an instruction may write, in each field. It is empty for a load of whole registers.
  RegisterBytes written(const vector::State& state) const;
  // Updates the view's secrets, and returns those of a result for the core.
  u32 follow(VectorView& view, Value scalar) const;

 private:
  void follow_elements(VectorView& view, Value scalar) const;
  template <Rule Combine>
  void follow_bitwise(VectorView& view) const;
  void follow_mask_logic(VectorView& view) const;
  u32 follow_summary(VectorView& view) const;
  u32 follow_move(VectorView& view, Value scalar) const;
  u32 of_element(Value a, Value b, Value d, Value carry) const;

  vector::Plan plan_;
  vector::Destination destination_;
  vector::Fields fields_;
  int width_;
  Rule rule_ = of_anything;
  bool is_signed_ = false;
  bool cancels_ = false;
  bool saturates_ = false;
};

}  // namespace pqvp::leaks
