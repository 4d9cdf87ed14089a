#include "models/vector/forms.hpp"

#include <algorithm>

#include "models/vector/isa.hpp"

namespace pqvp::vector {
namespace {

constexpr u32 kUnmaskedBit = 1 << 25;

std::vector<Form> list_forms() {
  std::vector<Form> all;
  const auto add = [&all](u32 match, u32 mask) {
    const std::string name = form_name(match);
    if (name.empty()) return;
    auto found = std::ranges::find(all, name, &Form::name);
    if (found == all.end()) found = all.insert(found, {name, {}});
    found->encodings.push_back({match, mask});
  };
  for (const u32 vm : {kUnmaskedBit, 0U}) {
    for (const Computation& row : computations()) {
      for (u32 funct3 = 0; funct3 < 7; ++funct3) {
        const u32 word = row.funct6 << 26 | vm | row.match | funct3 << 12 | kVectorOpcode;
        if (find_computation(word) == &row) add(word, row.mask | 0xfe00'707f);
      }
    }
  }
  // The top seven bits have the fields, the mode and vm. A unit stride has more modes in rs2.
  for (u32 top = 0; top < 128; ++top) {
    const bool is_unit_stride = bits(top, 2, 1) == 0;
    for (const u32 opcode : {kVectorLoadOpcode, kVectorStoreOpcode}) {
      for (const u32 width : {0, 5, 6}) {
        for (u32 rs2 = 0; rs2 < (is_unit_stride ? 32 : 1); ++rs2) {
          add(top << 25 | rs2 << 20 | width << 12 | opcode,
              is_unit_stride ? 0xfff0'707f : 0xfe00'707f);
        }
      }
    }
  }
  return all;
}

}  // namespace

const std::vector<Form>& forms() {
  static const std::vector<Form> kForms = list_forms();
  return kForms;
}

std::string form_name(u32 instruction) {
  std::string name = disassemble(instruction).value_or("");
  name.resize(std::min(name.find(' '), name.size()));
  if (const std::size_t segments = name.find("seg"); segments != std::string::npos) {
    name[segments + 3] = 'N';
  }
  return name;
}

}  // namespace pqvp::vector
