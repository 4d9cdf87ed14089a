#include "models/verification/coverage.hpp"

#include <fmt/format.h>

#include <deque>

#include "models/csram/csram.hpp"

namespace pqvp::csram {
namespace {

using Kind = Transaction::Kind;

constexpr u32 kWindowOffset = CSRAM_INSTRUCTION_BASE - CSRAM_MEMORY_BASE;

std::optional<Instruction> instruction_in(const Transaction& access) {
  if (access.offset < kWindowOffset || access.failed) return std::nullopt;
  return Instruction(access.offset, access.value);
}

void cover_opcodes(Covergroup& group) {
  std::vector<std::string> names;
  std::array<u8, 0x100> bins{};
  for (u32 opcode = 0; opcode < bins.size(); ++opcode) {
    if (operation_of(opcode).compute == nullptr) continue;
    bins[opcode] = static_cast<u8>(names.size());
    names.push_back(name_of(opcode));
  }
  group.bins(names, [bins](const Transaction& access, const Covergroup::Hit& hit) {
    if (const std::optional<Instruction> in = instruction_in(access)) hit(bins[in->opcode]);
  });
}

// A distance counts the cycles from an instruction's grant to the later request.
void cover_hazards(Covergroup& group, u32 distances) {
  constexpr const char* kUses[] = {"a result as a", "a result as b", "a result as d",
                                   "a load of a result", "a store over a result"};
  std::vector<std::string> names;
  for (const char* use : kUses) {
    for (u32 i = 1; i <= distances; ++i) names.push_back(fmt::format("{} at distance {}", use, i));
  }
  struct Earlier {
    u64 granted;
    u32 line;
  };
  group.bins(names, [distances, recent = std::deque<Earlier>()](
                        const Transaction& access, const Covergroup::Hit& hit) mutable {
    if (access.failed) return;
    while (!recent.empty() && access.cycle - recent.front().granted > distances) recent.pop_front();
    const auto uses = [&](std::size_t use, u32 line) {
      for (const Earlier& earlier : recent) {
        if (earlier.line != line || access.cycle == earlier.granted) continue;
        hit(use * distances + access.cycle - earlier.granted - 1);
      }
    };
    const std::optional<Instruction> in = instruction_in(access);
    if (!in) return uses(access.kind == Kind::Load ? 3 : 4, access.offset / CSRAM_LINE_BYTES);
    const std::array lines = {in->a, in->b, in->d};
    for (u32 read = 0; read < operation_of(in->opcode).reads; ++read) uses(read, lines[read]);
    recent.push_back({access.cycle + access.cycles, in->d});
  });
}

}  // namespace

void declare_coverage(Covergroup& group, const Settings& settings) {
  cover_opcodes(group);
  cover_hazards(group, Schedule::kDefaultStages);
  const auto last_line = static_cast<u32>(settings.at("size") / CSRAM_LINE_BYTES - 1);
  group.bins({"a load", "a store", "a narrow load", "a narrow store", "an access to the first line",
              "an access to the last line", "a result in the last line"},
             [last_line](const Transaction& access, const Covergroup::Hit& hit) {
               if (access.failed) return;
               if (const std::optional<Instruction> in = instruction_in(access)) {
                 if (in->d == last_line) hit(6);
                 return;
               }
               hit((access.size < 4 ? 2 : 0) + (access.kind == Kind::Store ? 1 : 0));
               if (access.offset / CSRAM_LINE_BYTES == 0) hit(4);
               if (access.offset / CSRAM_LINE_BYTES == last_line) hit(5);
             });
  // In the order of CSRAM_ERROR_*.
  group.bins({"an address past the last line", "a load or narrow store in the instruction window",
              "an unknown opcode", "a destination past the last line",
              "a first source past the last line", "a second source past the last line"},
             [lines = last_line + 1](const Transaction& access, const Covergroup::Hit& hit) {
               if (!access.failed) return;
               const Access direction = access.kind == Kind::Load ? Access::Read : Access::Write;
               hit(error_of(direction, CSRAM_MEMORY_BASE + access.offset, access.size, access.value,
                            lines) -
                   1);
             });
}

}  // namespace pqvp::csram
