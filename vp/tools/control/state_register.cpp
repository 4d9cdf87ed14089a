#include "vp/tools/control/state_register.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstring>
#include <set>

#include "vp/tools/control/debug_memory.hpp"

namespace pqvp::control {
namespace {

// gdb writes a register in one packet, and refuses to show a value of more than 64 KiB.
constexpr u32 kMaxWritableWords = 1024;
constexpr u32 kMaxReadOnlyWords = 8192;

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

std::vector<StateRegister> StateRegister::all_of(Platform& platform) {
  std::vector<StateRegister> registers;
  std::set<std::string> names;
  auto module = platform.modules().begin();
  for (const BlockInstance& instance : platform.blocks().all()) {
    StateRegister next;
    next.platform_ = &platform;
    next.instance_ = &instance;
    next.module_ = &*module++;
    if (!shows_state(instance) || instance.block.get() == platform.blocks().vector_unit()) continue;

    for (const StateField& field : instance.block->shape.state.fields) {
      const u32 limit = field.is_writable ? kMaxWritableWords : kMaxReadOnlyWords;
      // Elements that are too large by themselves are taken as plain words.
      next.words_ = field.words <= limit ? field.words : 1;
      next.field_ = &field;
      if (next.words_ == 0) continue;
      const u32 elements = field.count * (field.words / next.words_);
      for (u32 first = 0; first < elements; first += next.count_) {
        next.count_ = std::min(elements - first, limit / next.words_);
        next.name_ = as_identifier(instance.name + "_" + field.name);
        if (next.count_ != elements) next.name_ += fmt::format("_{}", first);
        while (!names.insert(next.name_).second) next.name_ += '_';
        registers.push_back(next);
        next.first_word_ += next.count_ * next.words_;
      }
    }
  }
  return registers;
}

std::optional<u32> StateRegister::address() const {
  const BlockShape& shape = instance_->block->shape;
  if (!shape.state.is_memory || instance_->type->is_users) return std::nullopt;
  return shape.addresses.base + first_word_ * 4;
}

std::optional<std::string> StateRegister::read() const {
  const u32 size = count_ * words_ * 4;
  if (const std::optional<u32> place = address()) return read_memory(*platform_, *place, size);
  catch_up(*platform_, module_);
  const std::vector<u32> state = instance_->block->save_state();
  if (state.size() < first_word_ + count_ * words_) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(&state[first_word_]), size);
}

std::string StateRegister::refusal_of(std::span<const u32> words) const {
  const Block& block = *instance_->block;
  if (!field_->is_writable) return name_ + " is read-only";
  if (std::ranges::min(words) < field_->min || std::ranges::max(words) > field_->max) {
    return fmt::format("{} takes only {} to {}", name_, field_->min, field_->max);
  }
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
  std::string refusal;
  if (const std::optional<u32> place = address()) {
    write_memory(*platform_, *place, bytes, &refusal);
    return refusal;
  }
  catch_up(*platform_, module_);
  std::vector<u32> state = instance_->block->save_state();
  const std::span words = std::span(state).subspan(first_word_, count_ * words_);
  std::memcpy(words.data(), bytes.data(), words.size_bytes());
  refusal = refusal_of(words);
  if (!refusal.empty()) return refusal;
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
