#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/types.hpp"

// Named state: what gdb, traces, lockstep and a switch to RTL see of a block.
namespace pqvp {

// A register, or an array of `count` registers called NAME0, NAME1 and so on.
struct StateField {
  std::string name;
  u32 words = 1;  // In each register.
  u32 count = 1;
  // Whether a debugger may change its words, and to which values.
  bool is_writable = true;
  u32 min = 0;
  u32 max = ~0U;
};

struct StateLayout {
  std::vector<StateField> fields;
  // Whether instructions leave their results in the state. Lockstep then compares it after each.
  bool holds_results = false;
  // Whether it is the contents of a memory, which a reset leaves as they are.
  bool is_memory = false;

  std::size_t words() const;
  // Such as "vl", or "word 2 of v5".
  std::string name_of_word(std::size_t word) const;
};

// A copy of a block's state. The layout must outlive it.
struct NamedState {
  // These throw std::out_of_range for a name that the layout lacks.
  std::span<u32> all(std::string_view name);
  std::span<u32> element(std::string_view name, u32 index);
  u32& operator[](std::string_view name) { return all(name).front(); }

  const StateLayout* layout = nullptr;
  std::vector<u32> words;
};

}  // namespace pqvp
