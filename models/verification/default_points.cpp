#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "models/verification/defaults.hpp"
#include "models/verification/spare_model.hpp"

namespace pqvp {
namespace {

constexpr u32 kOperationBits = 0xfe00'707f;  // funct7, funct3 and the opcode.
// A model that takes more values of funct7 than this has an immediate or a register there.
constexpr std::size_t kMostOperations = 48;
constexpr u32 kProbedBytes = 0x1'0000;
// More registers than this are a memory, and get a point for each stretch of them.
constexpr std::size_t kMostRegisterPoints = 64;

void add_register_points(Covergroup& group, const std::vector<u32>& offsets,
                         Transaction::Kind kind) {
  const std::size_t stretch = (offsets.size() + kMostRegisterPoints - 1) / kMostRegisterPoints;
  const char* const what = kind == Transaction::Kind::Load ? "load" : "store";
  std::vector<std::string> names;
  for (std::size_t i = 0; i < offsets.size(); i += stretch) {
    names.push_back(fmt::format("{} {:#x}", what, offsets[i]));
    if (stretch == 1) continue;
    names.back() += fmt::format(" to {:#x}", offsets[std::min(i + stretch, offsets.size()) - 1]);
  }
  group.bins(names, [=](const Transaction& access, const Covergroup::Hit& hit) {
    if (access.kind != kind) return;
    const auto found = std::ranges::lower_bound(offsets, access.offset & ~3U);
    if (found != offsets.end() && *found == (access.offset & ~3U)) {
      hit((found - offsets.begin()) / stretch);
    }
  });
}

}  // namespace

std::vector<Mnemonic> mnemonics_of(const BlockType& type, const Settings& settings,
                                   Probing probing) {
  std::optional<SpareModel> model;
  if (probing == Probing::Allowed) model.emplace(type, settings);
  const auto exists = [&](u32 word) {
    if (!model) return !type.disassemble || type.disassemble(word).has_value();
    return std::ranges::any_of(std::array{0U, 1U, 64U}, [&](u32 operand) {
      return model->accepts({word, {operand, operand, operand}});
    });
  };
  std::vector<Mnemonic> mnemonics;
  for (u32 group = 0; group < 8 * 128; ++group) {
    const u32 base = group % 8 << 12 | group / 8;
    std::vector<u32> known;
    for (u32 funct7 = 0; funct7 < 128 && type.has_opcode_of(base); ++funct7) {
      if (exists(funct7 << 25 | base)) known.push_back(funct7 << 25 | base);
    }
    for (const u32 word : known) {
      std::string name = fmt::format("opcode {:#04x} funct3 {}", group / 8, group % 8);
      if (known.size() <= kMostOperations) name += fmt::format(" funct7 {}", word >> 25);
      if (type.disassemble) {
        if (const auto text = type.disassemble(word)) name = text->substr(0, text->find(' '));
      }
      auto found = std::ranges::find(mnemonics, name, &Mnemonic::name);
      if (found == mnemonics.end()) found = mnemonics.insert(found, {name, {}});
      found->encodings.push_back(word);
    }
  }
  return mnemonics;
}

std::vector<u32> registers_of(const BlockType& type, const Settings& settings, Access access) {
  SpareModel model(type, settings);
  std::vector<u32> offsets;
  for (u32 offset = 0; offset < std::min(type.addresses.size, kProbedBytes); offset += 4) {
    const bool exists = access == Access::Read
                            ? model.shows(offset)
                            : model.takes(access, offset, 0) || model.takes(access, offset, 1);
    if (exists) offsets.push_back(offset);
    model.settle(kProbedBytes);  // A job may refuse further stores.
  }
  return offsets;
}

void add_instruction_points(Covergroup& group, const BlockType& type, const Settings& settings,
                            Probing probing) {
  std::vector<std::string> names;
  std::map<u32, std::size_t> bins;
  for (const Mnemonic& mnemonic : mnemonics_of(type, settings, probing)) {
    for (const u32 encoding : mnemonic.encodings) bins[encoding] = names.size();
    names.push_back(mnemonic.name);
  }
  group.bins(names, [bins](const Transaction& instruction, const Covergroup::Hit& hit) {
    if (!instruction.is_accepted_instruction()) return;
    const auto found = bins.find(instruction.request.instruction & kOperationBits);
    if (found != bins.end()) hit(found->second);
  });
  group.point("a rejected instruction", [opcodes = type.opcodes](const Transaction& instruction) {
    const auto covers = [&](Opcode each) { return each.covers(instruction.request.instruction); };
    return instruction.failed && std::ranges::any_of(opcodes, covers);
  });
  if (!type.leaves_memory_alone) return;  // Its operands may be addresses.
  group.bins({"rs1 is zero", "rs1 is all ones", "rs2 is zero", "rs2 is all ones"},
             [](const Transaction& instruction, const Covergroup::Hit& hit) {
               for (std::size_t i = 0; i < 2 && instruction.is_accepted_instruction(); ++i) {
                 if (instruction.request.operands[i] == 0) hit(2 * i);
                 if (instruction.request.operands[i] == ~0U) hit(2 * i + 1);
               }
             });
}

void add_default_points(Covergroup& group, const BlockType& type, const Settings& settings,
                        Probing probing) {
  if (!type.opcodes.empty()) return add_instruction_points(group, type, settings, probing);
  if (type.addresses.size == 0) return;
  const std::vector<u32> registers = registers_of(type, settings, Access::Read);
  add_register_points(group, registers, Transaction::Kind::Load);
  add_register_points(group, registers, Transaction::Kind::Store);
  group.point("a narrow access",
              [](const Transaction& access) { return access.is_access() && access.size < 4; });
  if (registers.size() < std::min(type.addresses.size, kProbedBytes) / 4) {
    group.point("a bus error", [](const Transaction& access) { return access.failed; });
  }
  if (settings.contains("interrupt") && settings.at("interrupt") != 0) {
    group.point("the interrupt", [](const Transaction& any) { return any.model.interrupt(); });
  }
}

}  // namespace pqvp
