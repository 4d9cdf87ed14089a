#include "models/vector/plan.hpp"

#include <algorithm>

namespace pqvp::vector {
namespace {

constexpr int kMaskWidth = -3;
constexpr int kMaxEmul = 3;

// A register group. EMUL is a logarithm, like the width.
struct Group {
  u32 first = 0;
  int width = 0;
  int emul = 0;
  u32 fields = 1;

  u32 registers() const { return 1U << std::max(emul, 0); }
  u32 end() const { return first + fields * registers(); }
  bool overlaps(const Group& other) const { return first < other.end() && other.first < end(); }
};

Group group_of(u32 first, int width, const Type& type) {
  return {first, width, type.lmul + width - type.width};
}

// The register groups of an instruction, and which overlaps it allows.
struct Operands {
  enum class Overlap { Usual, None };

  std::optional<Group> vd;
  std::optional<Group> vs2;
  std::optional<Group> vs1;
  Overlap overlap = Overlap::Usual;
  bool may_write_its_mask = false;
};

Operands operands_of(Shape shape, const Fields& fields, const Type& type) {
  const auto wider = [&type](u32 first, int by) { return group_of(first, type.width + by, type); };
  const auto mask = [](u32 first) { return Group{first, kMaskWidth}; };
  const Group vd = wider(fields.vd, 0);
  const Group vs2 = wider(fields.vs2, 0);
  const auto vs1 = fields.has_vs1() ? std::optional(wider(fields.vs1, 0)) : std::nullopt;
  using enum Operands::Overlap;
  switch (shape) {
    case Shape::Widen:
    case Shape::WidenAccumulate: return {wider(fields.vd, 1), vs2, vs1};
    case Shape::WideFirst: return {wider(fields.vd, 1), wider(fields.vs2, 1), vs1};
    case Shape::Narrow: return {vd, wider(fields.vs2, 1), vs1};
    case Shape::Extend2: return {vd, wider(fields.vs2, -1)};
    case Shape::Extend4: return {vd, wider(fields.vs2, -2)};
    case Shape::Compare:
    case Shape::CarryOut: return {mask(fields.vd), vs2, vs1, Usual, true};
    case Shape::Reduce:
    case Shape::WideReduce: return {.vs2 = vs2};
    case Shape::MaskLogic:
    case Shape::MaskToScalar:
    case Shape::ToScalar:
    case Shape::FromScalar: return {};
    case Shape::MaskPrefix: return {mask(fields.vd), mask(fields.vs2), {}, None};
    case Shape::Iota: return {vd, mask(fields.vs2), {}, None};
    case Shape::Index: return {vd};
    case Shape::SlideUp:
    case Shape::Gather: return {vd, vs2, vs1, None};
    case Shape::Gather16: return {vd, vs2, group_of(fields.vs1, 1, type), None};
    case Shape::Compress: return {vd, vs2, mask(fields.vs1), None};
    case Shape::MoveRegisters: {
      const int emul = std::countr_one(fields.vs1);
      return {Group{fields.vd, 0, emul}, Group{fields.vs2, 0, emul}};
    }
    default: return {vd, vs2, vs1};
  }
}

bool may_overlap(const Group& destination, const Group& source, Operands::Overlap rule) {
  if (rule == Operands::Overlap::None) return false;
  if (destination.width < source.width) return destination.first == source.first;
  return destination.width == source.width ||
         (source.emul >= 0 && source.end() == destination.end());
}

std::string_view defect_of(const Operands& operands, const Fields& fields) {
  for (const std::optional<Group>& group : {operands.vd, operands.vs2, operands.vs1}) {
    if (!group) continue;
    if (group->end() - group->first > 1U << kMaxEmul)
      return "an operand would take over 8 registers";
    if (group->first % group->registers() != 0) return "a register group is misaligned for LMUL";
    if (group->end() > kRegisters) return "a register group runs past v31";
  }
  if (!operands.vd) return {};
  if (fields.is_masked && operands.vd->first == 0 && !operands.may_write_its_mask) {
    return "it would overwrite its mask, v0";
  }
  for (const std::optional<Group>& source : {operands.vs2, operands.vs1}) {
    if (source && source->overlaps(*operands.vd) &&
        !may_overlap(*operands.vd, *source, operands.overlap)) {
      return "its destination overlaps a source";
    }
  }
  return {};
}

bool is_any_of(Shape shape, std::initializer_list<Shape> shapes) {
  return std::ranges::find(shapes, shape) != shapes.end();
}

std::string_view plan_computation(Plan& plan, const Fields& fields, const Type& type) {
  using enum Shape;
  const Computation& row = *plan.computation;
  plan.kernel = row.kernels[type.width];
  if (plan.kernel == nullptr) return "at this SEW, an element would be outside 8 to 32 bits";
  plan.reads_vs1 = fields.has_vs1() && !is_any_of(row.shape, {Extend2, Extend4});
  plan.immediate = (row.forms & kUnsignedImmediate) != 0 ? fields.vs1 : sign_extend(fields.vs1, 5);
  plan.widest = type.width;
  if (is_any_of(row.shape, {Widen, WidenAccumulate, WideFirst, Narrow, WideReduce})) ++plan.widest;
  plan.needs_zero_start =
      is_any_of(row.shape, {Reduce, WideReduce, MaskToScalar, MaskPrefix, Iota, Compress});
  return defect_of(operands_of(row.shape, fields, type), fields);
}

std::string_view plan_transfer(Plan& plan, const Fields& fields, const Type& type) {
  const Transfer& transfer = plan.transfer;
  plan.data_width = transfer.is_indexed() ? type.width : transfer.width;
  Group data = group_of(fields.vd, plan.data_width, type);
  data.fields = transfer.fields;
  if (transfer.mode == Transfer::Mode::Mask) data = {fields.vd};
  if (transfer.mode == Transfer::Mode::Whole) data = {fields.vd, 0, std::countr_zero(data.fields)};
  plan.field_registers = data.registers();

  Operands operands{.overlap =
                        data.fields == 1 ? Operands::Overlap::Usual : Operands::Overlap::None};
  (transfer.stores ? operands.vs1 : operands.vd) = data;
  if (transfer.is_indexed()) operands.vs2 = group_of(fields.vs2, transfer.width, type);
  return defect_of(operands, fields);
}

}  // namespace

Plan::Plan(u32 instruction, u32 vtype) : computation(find_computation(instruction)) {
  const std::optional<Transfer> found = find_transfer(instruction);
  if (found) transfer = *found;
  const bool needs_type = computation != nullptr ? computation->shape != Shape::MoveRegisters
                                                 : transfer.mode != Transfer::Mode::Whole;
  if (computation == nullptr && !found) {
    defect = "it is not an instruction of Zve32x";
  } else if (vtype == kVill && needs_type) {
    defect = "vtype.vill is set, so a vsetvli for at most 32 bits must come first";
  } else {
    defect = (found ? plan_transfer : plan_computation)(*this, Fields(instruction), Type(vtype));
  }
}

Destination destination_of(u32 instruction, u32 vtype) {
  using enum Shape;
  using Body = Destination::Body;
  const Plan plan(instruction, vtype);
  if (!plan.defect.empty()) return {};
  const Fields fields(instruction);
  const auto bits_of = [](int width) { return 1U << (width - kMaskWidth); };
  if (plan.computation == nullptr) {
    const Transfer& transfer = plan.transfer;
    if (transfer.stores || transfer.mode == Transfer::Mode::Whole) return {};
    const Body body = transfer.mode == Transfer::Mode::Mask ? Body::MaskBytes : Body::Length;
    return {fields.vd, plan.field_registers, transfer.fields, bits_of(plan.data_width),
            body,      fields.is_masked};
  }
  const Shape shape = plan.computation->shape;
  if (is_any_of(shape, {Reduce, WideReduce, FromScalar})) {
    return {fields.vd, 1, 1, bits_of(plan.widest), Body::One};
  }
  if (shape == MaskLogic) return {fields.vd, 1, 1, 1};
  const std::optional<Group> group = operands_of(shape, fields, Type(vtype)).vd;
  if (!group || shape == MoveRegisters) return {};
  return {fields.vd,
          group->registers(),
          1,
          bits_of(group->width),
          shape == Compress ? Body::Selected : Body::Length,
          fields.is_masked && !is_any_of(shape, {CarryIn, CarryOut, Move})};
}

}  // namespace pqvp::vector
