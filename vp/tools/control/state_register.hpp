#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vp/platform/platform.hpp"

namespace pqvp::control {

// Consecutive words of a block's named state, which are read and written together.
class StateRegister {
 public:
  // These two cover each block whose state can be reached, but for the vector unit, whose registers
  // have their names from the ISA. The first gives a register for each field.
  static std::vector<StateRegister> fields_of(Platform& platform);
  // As many fields in each register as fit in `max_words`. A larger field comes in slices.
  static std::vector<StateRegister> records_of(Platform& platform, u32 max_words);

  const std::string& block_name() const { return instance_->name; }
  // Its fields, whose names are identifiers of C.
  const StateLayout& layout() const { return layout_; }
  bool is_slice() const { return is_slice_; }

  std::optional<std::string> read() const;
  // Takes as many bytes as `read` gives. Returns why it refuses them, or nothing.
  std::string write(std::string_view bytes) const;

 private:
  StateRegister(Platform& platform, std::size_t block, std::size_t first_word, StateField field);

  // Where the words are in the address space, if the state is a mapped memory.
  std::optional<u32> address() const;
  std::string refusal_of(std::span<const u32> old, std::span<const u32> words) const;

  Platform* platform_;
  const BlockInstance* instance_;
  BlockModule* module_;
  std::size_t first_word_;  // In the whole state.
  StateLayout layout_;
  bool is_slice_ = false;
};

}  // namespace pqvp::control
