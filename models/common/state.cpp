#include "models/common/state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace pqvp {

std::size_t StateLayout::words() const {
  std::size_t sum = 0;
  for (const StateField& field : fields) sum += field.words * field.count;
  return sum;
}

std::string StateLayout::name_of_word(std::size_t word) const {
  for (const StateField& field : fields) {
    if (word < field.words * field.count) {
      const std::string name =
          field.count == 1 ? field.name : fmt::format("{}{}", field.name, word / field.words);
      return field.words == 1 ? name : fmt::format("word {} of {}", word % field.words, name);
    }
    word -= field.words * field.count;
  }
  return fmt::format("word {} past the named state", word);
}

std::span<u32> NamedState::all(std::string_view name) {
  std::size_t first = 0;
  for (const StateField& field : layout->fields) {
    if (field.name == name) return std::span(words).subspan(first, field.words * field.count);
    first += field.words * field.count;
  }
  throw std::out_of_range(fmt::format("the state has no '{}'", name));
}

std::span<u32> NamedState::element(std::string_view name, u32 index) {
  const std::span<u32> array = all(name);
  const StateField& field = *std::ranges::find(layout->fields, name, &StateField::name);
  if (index >= field.count) {
    throw std::out_of_range(fmt::format("the state has no '{}{}'", name, index));
  }
  return array.subspan(index * field.words, field.words);
}

}  // namespace pqvp
