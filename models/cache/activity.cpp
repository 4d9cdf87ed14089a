#include "models/cache/activity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "models/cache/operation.hpp"
#include "models/common/registers.hpp"

namespace pqvp::cache {
namespace {

struct Syntax {
  Operation operation;
  std::string_view counter;
  std::string_view text;  // {0} is rd, {1} to {3} are rs1 to rs3, and {4} is the line count.
};

constexpr Syntax kSyntax[] = {
    {Operation::Copy, "ccpy", "ccpy {3}, {1}, {4}"},
    {Operation::Compare, "ccmp", "ccmp {0}, {1}, {2}, {3}"},
    {Operation::And, "cand", "cand {3}, {1}, {2}, {4}"},
    {Operation::Or, "cor", "cor {3}, {1}, {2}, {4}"},
    {Operation::Xor, "cxor", "cxor {3}, {1}, {2}, {4}"},
    {Operation::Not, "cnot", "cnot {3}, {1}, {4}"},
    {Operation::Set, "cset", "cset {3}, {1}, {4}"},
    {Operation::Info, "cinfo", "cinfo {0}, {1}"},
    {Operation::Configure, "ba_config", "ba.config {1}, {2}"},
    {Operation::Add, "ba_add", "ba.add {3}, {1}, {2}, {4}"},
    {Operation::Multiply, "ba_mul", "ba.mul {3}, {1}, {2}, {4}"},
    {Operation::FieldMultiply, "ba_gfmul", "ba.gfmul {3}, {1}, {2}, {4}"},
    {Operation::ToPlanes, "ba_to_planes", "ba.to_planes {3}, {1}, {4}"},
    {Operation::FromPlanes, "ba_from_planes", "ba.from_planes {3}, {1}, {4}"},
};

// For each line of a command: the steps that read, and the steps that write.
std::pair<u32, u32> steps_of(const Command& command) {
  const u32 m = command.format.width;
  switch (command.operation) {
    case Operation::Add: return {m, m};
    case Operation::Multiply: return {m + m * (m + 1) / 2, m * (m + 1) / 2};
    case Operation::FieldMultiply: {
      const u32 taps = std::popcount(bits(command.format.polynomial, m - 1, 0) >> 1);
      const u32 sums = m * m + (m - 1) * taps;
      return {m + sums, sums};
    }
    case Operation::ToPlanes: return {command.container_bits(), m};
    case Operation::FromPlanes: return {m, command.container_bits()};
    default: return {command.reads_a() ? 1 : 0, command.writes() ? 1 : 0};
  }
}

}  // namespace

std::optional<std::string> disassemble(u32 instruction) {
  const std::optional<Operation> operation = operation_of(instruction);
  if (!operation) return std::nullopt;
  const auto reg = [instruction](unsigned low) {
    return kRegisterNames[bits(instruction, low + 4, low)];
  };
  return fmt::format(fmt::runtime(std::ranges::find(kSyntax, *operation, &Syntax::operation)->text),
                     reg(7), reg(15), reg(20), reg(27), line_count_of(instruction));
}

void Activity::record(const OffloadRequest& request, const OffloadResponse& response) {
  const std::optional<Operation> operation = operation_of(request.instruction);
  if (!operation) return;  // Other blocks' instructions are offered here too.
  if (!response.accepted) {
    ++rejected_;
    return;
  }
  ++by_operation_[static_cast<std::size_t>(*operation)];
  cache_cycles_ += response.cycles - 1;  // The first cycle is the core's own.
}

void Activity::record_lines(const Command& command) {
  const auto [reading, writing] = steps_of(command);
  sensed_lines_ += u64{command.lines} * reading;
  computed_lines_ += u64{command.lines} * writing;
}

void Activity::record_slow_instruction(const Block& block) {
  if (slow_instructions_++ != 0) return;
  block.warn(
      "cache: an instruction takes the slow path, because its operands collide or do not share bit "
      "lines; the counter slow_instructions says how many do");
}

void Activity::list_counters(CounterList& list) const {
  for (const Syntax& syntax : kSyntax) {
    list.add(syntax.counter, by_operation_[static_cast<std::size_t>(syntax.operation)]);
  }
  list.add("slow_instructions", slow_instructions_);
  list.add("rejected", rejected_);
  list.add("cache_cycles", cache_cycles_);
  list.add("refills", refills_);
  list.add("write_backs", write_backs_);
  list.add("sensed_lines", sensed_lines_);
  list.add("computed_lines", computed_lines_);
}

}  // namespace pqvp::cache
