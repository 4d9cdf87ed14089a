#include "models/verification/coverage.hpp"

#include <utility>

#include "models/cache/cache.hpp"

namespace pqvp::cache {
namespace {

using Kind = Transaction::Kind;

void cover_instructions(Covergroup& group) {
  std::vector<std::string> names;
  for (u32 number = 0; number <= static_cast<u32>(Operation::FromPlanes); ++number) {
    const std::string text =
        *disassemble(number % 8 << 12 | (number < 8 ? CACHE_OPCODE_LINES : CACHE_OPCODE_ARRAYS));
    names.push_back(text.substr(0, text.find(' ')));
    names.push_back(names.back() + " rejected");
  }
  group.bins(names, [](const Transaction& instruction, const Covergroup::Hit& hit) {
    if (const std::optional<Operation> operation = operation_of(instruction.request.instruction)) {
      hit(2 * static_cast<std::size_t>(*operation) + (instruction.failed ? 1 : 0));
    }
  });
}

void cover_operands(Covergroup& group) {
  group.bins(
      {"ccmp of equal lines", "ccmp of different lines", "cset to zeros", "cset to ones",
       "arrays of 1 bit", "arrays of 2 to 8 bits", "arrays of 9 to 16 bits",
       "arrays of 17 to 32 bits", "an instruction on one line", "an instruction on the most lines",
       "a destination that is the first source", "the slow path"},
      [](const Transaction& instruction, const Covergroup::Hit& hit) {
        if (!instruction.is_accepted_instruction()) return;
        const Operation operation = *operation_of(instruction.request.instruction);
        const auto [rs1, rs2, rs3] = instruction.request.operands;
        if (operation == Operation::Compare) return hit(instruction.value != 0 ? 1 : 0);
        if (operation == Operation::Info) return;
        if (operation == Operation::Configure) {
          return hit(rs1 == 1 ? 4 : rs1 <= 8 ? 5 : rs1 <= 16 ? 6 : 7);
        }
        if (operation == Operation::Set) hit(rs1 != 0 ? 3 : 2);
        const u32 lines = line_count_of(instruction.request.instruction);
        if (lines == 1) hit(8);
        if (lines == CACHE_MAX_LINES) hit(9);
        if (rs1 == rs3) hit(10);
        if (count_of(instruction.model, "slow_instructions") != 0) hit(11);
      });
}

void cover_accesses(Covergroup& group, u64 hit_cycles) {
  group.bins({"a load that hits", "a load that misses", "a store that hits", "a store that misses",
              "an access of 1 byte", "an access of 2 bytes", "an access of 3 bytes",
              "an access of 4 bytes"},
             [hit_cycles](const Transaction& access, const Covergroup::Hit& hit) {
               if (!access.is_access() || access.failed) return;
               hit((access.kind == Kind::Store ? 2 : 0) + (access.cycles > hit_cycles ? 1 : 0));
               hit(3 + access.size);
             });
  group.point("the eviction of a dirty line", [written = u64{0}](const Transaction& any) mutable {
    if (any.cycles == 0) return false;
    const u64 before = std::exchange(written, count_of(any.model, "write_backs"));
    return written != before && any.kind != Kind::WriteBack;
  });
  group.point("a write-back of all lines",
              [](const Transaction& any) { return any.kind == Kind::WriteBack; });
}

}  // namespace

void declare_coverage(Covergroup& group, const Settings& settings) {
  cover_instructions(group);
  cover_operands(group);
  cover_accesses(group, Config(settings).hit_cycles);
}

}  // namespace pqvp::cache
