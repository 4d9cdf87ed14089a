#include "vp/tools/control/state_register.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstring>

#include "vp/tools/control/debug_memory.hpp"

namespace pqvp::control {
namespace {

std::string as_identifier(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return text;
}

// In lockstep, the model's state stands in for one that the RTL does not list.
bool shows_state(const BlockInstance& instance) {
  return instance.block->state_access() != StateAccess::None ||
         instance.implementation == Implementation::Lockstep;
}

}  // namespace

StateRegister::StateRegister(Platform& platform, std::size_t block, std::size_t first_word,
                             StateField field)
    : platform_(&platform),
      instance_(&platform.blocks().all()[block]),
      module_(&platform.modules()[block]),
      first_word_(first_word),
      layout_{{std::move(field)}} {}

std::vector<StateRegister> StateRegister::fields_of(Platform& platform) {
  std::vector<StateRegister> registers;
  const BlockSet& blocks = platform.blocks();
  for (std::size_t block = 0; block < blocks.all().size(); ++block) {
    const BlockInstance& instance = blocks.all()[block];
    if (!shows_state(instance) || instance.block.get() == blocks.vector_unit()) continue;
    std::size_t first_word = 0;
    for (StateField field : instance.block->shape.state.fields) {
      if (field.words == 0 || field.count == 0) continue;
      field.name = as_identifier(field.name);
      registers.push_back({platform, block, first_word, std::move(field)});
      first_word += registers.back().layout_.words();
    }
  }
  return registers;
}

std::vector<StateRegister> StateRegister::records_of(Platform& platform, u32 max_words) {
  std::vector<StateRegister> records;
  for (StateRegister next : fields_of(platform)) {
    StateField& field = next.layout_.fields.front();
    const std::size_t words = next.layout_.words();
    if (words > max_words) {
      next.is_slice_ = true;
      if (field.words > max_words) field.words = 1;  // Not even one element fits.
      for (std::size_t left = words / field.words; left != 0; left -= field.count) {
        field.count = static_cast<u32>(std::min<std::size_t>(left, max_words / field.words));
        records.push_back(next);
        next.first_word_ += next.layout_.words();
      }
    } else if (!records.empty() && records.back().instance_ == next.instance_ &&
               !records.back().is_slice_ && records.back().layout_.words() + words <= max_words) {
      records.back().layout_.fields.push_back(field);
    } else {
      records.push_back(next);
    }
  }
  return records;
}

std::optional<u32> StateRegister::address() const {
  const BlockShape& shape = instance_->block->shape;
  if (!shape.state.is_memory || instance_->type->is_users) return std::nullopt;
  return static_cast<u32>(shape.addresses.base + first_word_ * sizeof(u32));
}

std::optional<std::string> StateRegister::read() const {
  const auto size = static_cast<u32>(layout_.words() * sizeof(u32));
  if (const std::optional<u32> place = address()) return read_memory(*platform_, *place, size);
  catch_up(*platform_, module_);
  const std::vector<u32> state = instance_->block->save_state();
  if (state.size() < first_word_ + layout_.words()) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(&state[first_word_]), size);
}

std::string StateRegister::refusal_of(std::span<const u32> old, std::span<const u32> words) const {
  std::size_t word = 0;
  for (const StateField& field : layout_.fields) {
    for (u32 left = field.words * field.count; left != 0; --left, ++word) {
      if (words[word] == old[word]) continue;
      if (!field.is_writable) return fmt::format("{}.{} is read-only", block_name(), field.name);
      if (words[word] >= field.min && words[word] <= field.max) continue;
      return fmt::format("{}.{} takes only {} to {}", block_name(), field.name, field.min,
                         field.max);
    }
  }
  const Block& block = *instance_->block;
  if (block.state_access() == StateAccess::None) {
    return fmt::format("the RTL of {0} has no STATE to write; list it in {0}.state", block_name());
  }
  // A user's block may well be busy for good, as a timer is.
  if (block.busy() && !instance_->type->is_users) {
    return block_name() + " is busy; wait for the end of its job";
  }
  return "";
}

std::string StateRegister::write(std::string_view bytes) const {
  if (const std::optional<u32> place = address()) return write_memory(*platform_, *place, bytes);
  catch_up(*platform_, module_);
  std::vector<u32> state = instance_->block->save_state();
  const std::span old = std::span(state).subspan(first_word_, layout_.words());
  std::vector<u32> words(old.size());
  std::memcpy(words.data(), bytes.data(), old.size_bytes());
  if (std::string refusal = refusal_of(old, words); !refusal.empty()) return refusal;
  std::ranges::copy(words, old.begin());
  try {
    instance_->block->load_state(state);
  } catch (const std::exception& error) {  // A user's model may check what it is given.
    return fmt::format("{} refuses that state: {}", block_name(), error.what());
  }
  module_->schedule();  // Its interrupt may have changed.
  catch_up(*platform_, module_);
  return "";
}

}  // namespace pqvp::control
