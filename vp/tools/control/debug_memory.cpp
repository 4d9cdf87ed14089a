#include "vp/tools/control/debug_memory.hpp"

#include <fmt/format.h>

#include <cstring>

namespace pqvp::control {
namespace {

u64 present_cycle(Platform& platform) { return platform.hart().state().totals.cycles; }

// The mapped block that answers at an address, or null.
BlockModule* module_at(Platform& platform, u32 address) {
  for (BlockModule& module : platform.modules()) {
    if (module.block().shape.addresses.contains(address, 1)) return &module;
  }
  return nullptr;
}

bool is_core_memory(Platform& platform, u32 address) {
  return platform.core().hart().windows().find_memory(address, 1) != nullptr;
}

// A failure of a block ends the run, as it would if the core had met it. Returns its message.
template <class Work>
std::optional<std::string> failure_of(Platform& platform, Work work) {
  const auto halt_for = [&platform](const auto& failure) {
    if (!platform.hart().halted()) platform.core().halt_for(failure);
    return failure.what();
  };
  try {
    work();
    return std::nullopt;
  } catch (const Mismatch& mismatch) {
    return halt_for(mismatch);
  } catch (const BusFault& fault) {
    return halt_for(fault);
  }
}

// These return why they have failed, or nothing.

std::string store_within_word(Platform& platform, u32 address, std::span<u8> data) {
  const auto size = static_cast<u32>(data.size());
  if (BlockModule* const module = module_at(platform, address)) {
    if (module->store_untimed(address, data, present_cycle(platform))) return "";
    const std::string reason = module->block().rejection_reason();
    return fmt::format("{} answers a store of {} bytes at {:#010x} with a bus error{}{}",
                       module->basename(), size, address, reason.empty() ? "" : ": ", reason);
  }
  u32 value = 0;
  std::memcpy(&value, data.data(), size);
  if (platform.core().hart().port().transfer(Access::Write, address, size, value)) return "";
  if (!platform.memory().holds(address, 1)) return fmt::format("nothing is at {:#010x}", address);
  return fmt::format("the device at {:#010x} takes no store of {} bytes; write a whole register",
                     address, size);
}

std::string store_words(Platform& platform, u32 address, std::string_view bytes) {
  std::vector<u8> data(bytes.begin(), bytes.end());
  std::string refusal;
  catch_up(platform);
  for_each_word(address, data, [&](u32 word, std::span<u8> part) {
    if (!refusal.empty()) return;
    refusal = store_within_word(platform, word, part);
    if (platform.hart().awaits_reset()) platform.core().reset();
    catch_up(platform);
  });
  return refusal;
}

std::string write_anywhere(Platform& platform, u32 address, std::string_view bytes) {
  const auto size = static_cast<u32>(bytes.size());
  if (u64{address} + bytes.size() > u64{1} << 32) return "the bytes run past the last address";
  const BlockModule* const module = module_at(platform, address);
  const bool may_be_code = is_core_memory(platform, address);
  const bool is_block_memory = module != nullptr && module->block().shape.state.is_memory &&
                               platform.memory().holds(address, 1);
  if (!may_be_code && !is_block_memory) return store_words(platform, address, bytes);

  if (may_be_code) platform.core().hart().request_code_fence();
  if (platform.memory().holds(address, size) && platform.memory().write(address, bytes)) return "";
  return fmt::format("{} bytes from {:#010x} run past the end of the memory", size, address);
}

}  // namespace

void catch_up(Platform& platform, BlockModule* module) {
  // Once the run has ended, there is no thread that could wait.
  if (sc_core::sc_get_status() != sc_core::SC_RUNNING) return;
  platform.core().synchronize();
  Worker* const worker = module != nullptr ? module->block().worker() : nullptr;
  if (worker == nullptr) return;
  // A block may lag behind the kernel for as long as nothing could tell.
  if (failure_of(platform, [&] { worker->advance(present_cycle(platform)); })) return;
  module->schedule();
  platform.core().synchronize();
}

std::optional<std::string> peek_memory(Platform& platform, u32 address, u32 size) {
  std::optional<std::string> bytes;
  failure_of(platform, [&] {
    const BlockModule* const module = module_at(platform, address);
    if (module != nullptr && module->block().shape.addresses.contains(address, size)) {
      std::string peeked(size, '\0');
      const std::span data(reinterpret_cast<u8*>(peeked.data()), size);
      if (module->block().peek_memory(address, data, present_cycle(platform))) {
        bytes = std::move(peeked);
        return;
      }
    }
    bytes = platform.memory().read(address, size);
  });
  return bytes;
}

std::optional<std::string> read_memory(Platform& platform, u32 address, u32 size) {
  if (!is_core_memory(platform, address)) catch_up(platform, module_at(platform, address));
  return peek_memory(platform, address, size);
}

std::string write_memory(Platform& platform, u32 address, std::string_view bytes) {
  if (bytes.empty()) return "";
  std::string refusal;
  const auto write = [&] { refusal = write_anywhere(platform, address, bytes); };
  const std::optional<std::string> failure = failure_of(platform, write);
  return failure.value_or(refusal);
}

}  // namespace pqvp::control
