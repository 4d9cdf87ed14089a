#include "models/cache/command.hpp"

#include <fmt/format.h>

namespace pqvp::cache {

Command::Command(Operation which, const OffloadRequest& request, const ArrayFormat& array_format,
                 const Config& config)
    : operation(which),
      a(request.operands[0]),
      b(request.operands[1]),
      d(request.operands[2]),
      lines(which == Operation::Compare ? request.operands[2] : line_count_of(request.instruction)),
      line_size(config.line_size),
      plane_stride((lines + config.row_lines() - 1) & ~(config.row_lines() - 1)),
      format(array_format) {}

bool Command::reads_b() const {
  return reads_a() && operation != Operation::Copy && operation != Operation::Not && !transposes();
}

std::array<Operand, 3> Command::operands() const {
  const u32 array_lines = (format.width - 1) * plane_stride + lines;
  const u32 usual = (operation >= Operation::Add ? array_lines : lines) * line_size;
  const u32 ordinary = lines * container_bits() * line_size;
  return {{{"the destination", writes(), d, operation == Operation::FromPlanes ? ordinary : usual},
           {"the first source", reads_a(), a, operation == Operation::ToPlanes ? ordinary : usual},
           {"the second source", reads_b(), b, usual}}};
}

std::optional<std::string> Command::defect(AddressRange ram) const {
  if (lines == 0 || lines > CACHE_MAX_LINES) {
    return fmt::format("the line count is {}, not 1 to {}", lines, CACHE_MAX_LINES);
  }
  if (operation == Operation::FieldMultiply && format.polynomial % 2 == 0) {
    return "the polynomial has no constant term";
  }

  const std::array all = operands();
  const Operand& destination = all.front();
  for (const Operand& operand : all) {
    if (!operand.used) continue;
    if ((operand.address & (line_size - 1)) != 0) {
      return fmt::format("{}, {:#010x}, is not at the start of a {}-byte line", operand.name,
                         operand.address, line_size);
    }
    if (!ram.contains(operand.address, operand.bytes)) {
      return fmt::format("{}, {} bytes at {:#010x}, is not wholly in RAM", operand.name,
                         operand.bytes, operand.address);
    }
  }
  const bool may_coincide = operation <= Operation::Add;
  for (const Operand& source : std::span(all).subspan(1)) {
    if (!source.used || !destination.used || (may_coincide && source.address == d)) continue;
    if (d - source.address < source.bytes || source.address - d < destination.bytes) {
      return fmt::format("the destination, {:#010x}, overlaps {}, {:#010x}", d, source.name,
                         source.address);
    }
  }
  return std::nullopt;
}

Footprint footprint_of(const OffloadRequest& request, const ArrayFormat& format,
                       const Config& config, AddressRange ram) {
  const std::optional<Operation> operation = operation_of(request.instruction);
  if (!operation || operation == Operation::Info || operation == Operation::Configure) return {};
  const Command command(*operation, request, format, config);
  if (command.defect(ram)) return {};

  Footprint footprint;
  const auto add = [&](Access access, const Operand& operand, bool is_ordinary) {
    if (!operand.used) return;
    const bool has_planes = operation >= Operation::Add && !is_ordinary;
    const u32 bytes = has_planes ? command.lines * command.line_size : operand.bytes;
    const u32 stride = command.plane_stride * command.line_size;
    for (u32 plane = 0; plane < (has_planes ? format.width : 1); ++plane) {
      footprint.push_back({access, {operand.address + plane * stride, bytes}});
    }
  };
  const auto [d, a, b] = command.operands();
  add(Access::Write, d, operation == Operation::FromPlanes);
  add(Access::Read, a, operation == Operation::ToPlanes);
  add(Access::Read, b, false);
  return footprint;
}

}  // namespace pqvp::cache
