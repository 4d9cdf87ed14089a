#include <fmt/format.h>

#include "models/common/registers.hpp"
#include "models/vector/isa.hpp"

namespace pqvp::vector {
namespace {

std::string_view mask_text(const Fields& fields) { return fields.is_masked ? ", v0.t" : ""; }

std::string type_text(u32 vtype) {
  const Type type(vtype);
  if (vtype >> 8 != 0 || type.width > 3 || type.lmul == -4) return std::to_string(vtype);
  return fmt::format("e{}, m{}{}, t{}, m{}", 8 << type.width, type.lmul < 0 ? "f" : "",
                     1 << std::abs(type.lmul), "ua"[bits(vtype, 6, 6)], "ua"[bits(vtype, 7, 7)]);
}

std::optional<std::string> configuration_text(u32 word, const Fields& fields) {
  const std::string_view rd = kRegisterNames[fields.vd];
  const std::string_view rs1 = kRegisterNames[fields.vs1];
  if (bits(word, 31, 31) == 0) {
    return fmt::format("vsetvli {}, {}, {}", rd, rs1, type_text(bits(word, 30, 20)));
  }
  if (bits(word, 30, 30) == 1) {
    return fmt::format("vsetivli {}, {}, {}", rd, fields.vs1, type_text(bits(word, 29, 20)));
  }
  if (bits(word, 29, 25) != 0) return std::nullopt;
  return fmt::format("vsetvl {}, {}, {}", rd, rs1, kRegisterNames[fields.vs2]);
}

std::string csr_text(u32 word, const Fields& fields) {
  const bool has_immediate = fields.funct3 > 4;
  return fmt::format(
      "csrr{}{} {}, {}, {}", " wsc"[fields.funct3 % 4], has_immediate ? "i" : "",
      kRegisterNames[fields.vd], vector_csr_name(bits(word, 31, 20)),
      has_immediate ? std::to_string(fields.vs1) : std::string(kRegisterNames[fields.vs1]));
}

std::string transfer_name(const Transfer& transfer) {
  const char direction = transfer.stores ? 's' : 'l';
  const std::string segments = transfer.fields == 1 ? "" : fmt::format("seg{}", transfer.fields);
  const int width = 8 << transfer.width;
  switch (transfer.mode) {
    case Transfer::Mode::Mask: return fmt::format("v{}m.v", direction);
    case Transfer::Mode::Whole:
      return transfer.stores ? fmt::format("vs{}r.v", transfer.fields)
                             : fmt::format("vl{}re{}.v", transfer.fields, width);
    case Transfer::Mode::FirstFault: return fmt::format("vl{}e{}ff.v", segments, width);
    case Transfer::Mode::Strided: return fmt::format("v{}s{}e{}.v", direction, segments, width);
    case Transfer::Mode::Unordered: return fmt::format("v{}ux{}ei{}.v", direction, segments, width);
    case Transfer::Mode::Ordered: return fmt::format("v{}ox{}ei{}.v", direction, segments, width);
    default: return fmt::format("v{}{}e{}.v", direction, segments, width);
  }
}

std::string transfer_text(const Transfer& transfer, const Fields& fields) {
  std::string offsets;
  if (transfer.is_indexed()) offsets = fmt::format(", v{}", fields.vs2);
  if (transfer.mode == Transfer::Mode::Strided)
    offsets = fmt::format(", {}", kRegisterNames[fields.vs2]);
  return fmt::format("{} v{}, ({}){}{}", transfer_name(transfer), fields.vd,
                     kRegisterNames[fields.vs1], offsets, mask_text(fields));
}

std::string operands_text(const Computation& row, const Fields& fields) {
  std::string second(kRegisterNames[fields.vs1]);
  if (fields.has_vs1()) second = fmt::format("v{}", fields.vs1);
  if (fields.has_immediate()) {
    const bool is_unsigned = (row.forms & kUnsignedImmediate) != 0;
    second =
        std::to_string(static_cast<i32>(is_unsigned ? fields.vs1 : sign_extend(fields.vs1, 5)));
  }
  switch (row.shape) {
    case Shape::Accumulate:
    case Shape::WidenAccumulate: return fmt::format("v{}, {}, v{}", fields.vd, second, fields.vs2);
    case Shape::Move:
    case Shape::FromScalar: return fmt::format("v{}, {}", fields.vd, second);
    case Shape::ToScalar:
    case Shape::MaskToScalar: return fmt::format("{}, v{}", kRegisterNames[fields.vd], fields.vs2);
    case Shape::Index: return fmt::format("v{}", fields.vd);
    case Shape::Extend2:
    case Shape::Extend4:
    case Shape::MaskPrefix:
    case Shape::Iota:
    case Shape::MoveRegisters: return fmt::format("v{}, v{}", fields.vd, fields.vs2);
    default: return fmt::format("v{}, v{}, {}", fields.vd, fields.vs2, second);
  }
}

std::string computation_text(const Computation& row, const Fields& fields) {
  const bool carries =
      fields.is_masked && (row.shape == Shape::CarryIn || row.shape == Shape::CarryOut);
  std::string suffix;
  if (row.name.find('.') == std::string_view::npos) {
    const bool is_wide = row.shape == Shape::WideFirst || row.shape == Shape::Narrow;
    suffix = fmt::format(".{}{}{}{}", is_wide ? 'w' : 'v', row.shape == Shape::Move ? "." : "",
                         "vvvixxx"[fields.funct3], carries ? "m" : "");
  }
  return fmt::format("{}{} {}{}", row.name, suffix, operands_text(row, fields),
                     carries ? ", v0" : mask_text(fields));
}

}  // namespace

std::optional<std::string> disassemble(u32 instruction) {
  const Fields fields(instruction);
  const VectorClass kind = vector_class(instruction);
  if (kind == VectorClass::Csr) return csr_text(instruction, fields);
  if (kind == VectorClass::Configuration) return configuration_text(instruction, fields);
  if (const Computation* row = find_computation(instruction)) return computation_text(*row, fields);
  if (const auto transfer = find_transfer(instruction)) return transfer_text(*transfer, fields);
  return std::nullopt;
}

}  // namespace pqvp::vector
