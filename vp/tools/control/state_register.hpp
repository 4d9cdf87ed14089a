#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vp/platform/platform.hpp"

namespace pqvp::control {

// A field of a block's named state, or a part of a large one, as the register BLOCK_FIELD.
class StateRegister {
 public:
  // Those of each block whose state can be reached, but for the vector unit, whose registers have
  // their names from the ISA.
  static std::vector<StateRegister> all_of(Platform& platform);

  const std::string& name() const { return name_; }
  const std::string& block_name() const { return instance_->name; }
  // It is an array of `count` elements, each of `words` words.
  u32 count() const { return count_; }
  u32 words() const { return words_; }

  std::optional<std::string> read() const;
  // Takes as many bytes as `read` gives. Returns why it refuses them, or nothing.
  std::string write(std::string_view bytes) const;

 private:
  // Where the words are in the address space, if the state is a mapped memory.
  std::optional<u32> address() const;
  std::string refusal_of(std::span<const u32> words) const;

  Platform* platform_ = nullptr;
  const BlockInstance* instance_ = nullptr;
  BlockModule* module_ = nullptr;
  const StateField* field_ = nullptr;
  std::string name_;
  u32 first_word_ = 0;  // In the whole state.
  u32 count_ = 0;
  u32 words_ = 0;
};

}  // namespace pqvp::control
