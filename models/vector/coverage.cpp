#include "models/verification/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "models/vector/forms.hpp"
#include "models/vector/vector.hpp"

namespace pqvp::vector {
namespace {

constexpr u32 kCoveredCsrs[] = {kVstart, kVxsat, kVxrm, kVcsr, kVl, kVtype, kVlenb};

void cover_mnemonics(Covergroup& group) {
  std::vector<std::string> names = {"vsetvli", "vsetivli", "vsetvl"};
  for (const Form& form : forms()) names.push_back(form.name);
  group.bins(names, [names, known = std::unordered_map<u32, std::size_t>()](
                        const Transaction& instruction, const Covergroup::Hit& hit) mutable {
    if (instruction.failed) return;
    const auto [entry, is_new] = known.try_emplace(instruction.request.instruction);
    if (is_new) entry->second = std::ranges::find(names, form_name(entry->first)) - names.begin();
    hit(entry->second);
  });
  names.clear();
  for (const u32 csr : kCoveredCsrs) names.push_back(fmt::format("CSR {}", vector_csr_name(csr)));
  group.bins(names, [](const Transaction& instruction, const Covergroup::Hit& hit) {
    const u32 word = instruction.request.instruction;
    if (instruction.failed || vector_class(word) != VectorClass::Csr) return;
    hit(std::ranges::find(kCoveredCsrs, bits(word, 31, 20)) - kCoveredCsrs);
  });
}

// What the CSRs held when a computation, a load or a store ran.
void cover_configurations(Covergroup& group) {
  std::vector<std::string> names = {
      "vl of 0", "vl below VLMAX", "vl of VLMAX", "a vstart that is not 0", "a mask", "saturation"};
  for (u32 mode = 0; mode < 4; ++mode) names.push_back(fmt::format("vxrm {}", mode));
  const std::size_t first_type = names.size();
  std::array<std::size_t, 32> bins{};
  for (u32 vtype = 0; vtype < 24; ++vtype) {
    const Type type(vtype);
    if (type.width > kMaxWidth + std::min(type.lmul, 0)) continue;
    bins[vtype] = names.size() - first_type;
    names.push_back(fmt::format("e{} m{}{}", 8 << type.width, type.lmul < 0 ? "f" : "",
                                1 << std::abs(type.lmul)));
  }
  group.bins(names, [=, vstart = 0U](const Transaction& instruction,
                                     const Covergroup::Hit& hit) mutable {
    const State& state = static_cast<const Model&>(instruction.model).state();
    const u32 word = instruction.request.instruction;
    const bool started_late = std::exchange(vstart, state.vstart) != 0;
    if (instruction.failed || vector_class(word) < VectorClass::Computation ||
        state.vtype == kVill) {
      return;
    }
    hit(state.vl == 0 ? 0 : state.vl < Type(state.vtype).max_length(state.register_bytes) ? 1 : 2);
    if (started_late) hit(3);
    if (Fields(word).is_masked) hit(4);
    if (state.saturated) hit(5);
    hit(6 + state.rounding);
    hit(first_type + bins[state.vtype % 32]);
  });
}

}  // namespace

void declare_coverage(Covergroup& group, const Settings& /*settings*/) {
  cover_mnemonics(group);
  cover_configurations(group);
  group.point("a rejected instruction", [](const Transaction& instruction) {
    return instruction.failed && is_vector_instruction(instruction.request.instruction);
  });
}

}  // namespace pqvp::vector
