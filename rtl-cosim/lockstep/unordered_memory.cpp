#include "rtl-cosim/lockstep/unordered_memory.hpp"

#include <array>
#include <utility>

namespace pqvp {

void UnorderedMemory::connect(MemoryTarget& memory, AddressRange addresses) {
  memory_ = &memory;
  rtl_port_.inspected = model_port_.inspected = &memory;
  sides_.rtl->connect_memory(rtl_port_, addresses);
  sides_.model->connect_memory(model_port_, addresses);
}

u64 UnorderedMemory::check() {
  if (!differences_.empty()) {
    const auto [address, bytes] = *differences_.begin();
    compare_bytes(sides_.name, "written", address, {&bytes.rtl, 1}, {&bytes.model, 1});
  }
  const u64 waited = waited_;
  forget();
  return waited;
}

void UnorderedMemory::forget() {
  differences_.clear();
  if (!read_.empty()) read_ = {};
  failed_words_.clear();
  waited_ = 0;
}

void UnorderedMemory::note_write(u32 address, u8 before, u8 Difference::* side, u8 value) {
  const auto entry = differences_.try_emplace(address, Difference{before, before}).first;
  entry->second.*side = value;
  if (entry->second.rtl == entry->second.model) differences_.erase(entry);
  read_.erase(address);
}

std::optional<u32> UnorderedMemory::perform(Access access, u32 address, std::span<u8> data,
                                            u64 cycle) {
  std::array<u8, 4> before{};
  if (access == Access::Write) {
    memory_->debug_transfer(Access::Read, address, std::span(before).first(data.size()));
  }
  const std::optional<u32> wait = memory_->transfer(access, address, data, cycle);
  ++sides_.compared;
  if (!wait) {
    failed_words_.emplace(access, address / 4);
    return wait;
  }
  waited_ += *wait;
  for (u32 i = 0; i < data.size(); ++i) {
    if (access == Access::Write) note_write(address + i, before[i], &Difference::rtl, data[i]);
    if (access == Access::Read) read_[address + i] = data[i];
  }
  return wait;
}

std::optional<u32> UnorderedMemory::imitate(Access access, u32 address, std::span<u8> data,
                                            u64 /*cycle*/) {
  std::array<u8, 4> actual{};
  if (failed_words_.contains({access, address / 4}) ||
      !memory_->debug_transfer(Access::Read, address, std::span(actual).first(data.size()))) {
    return std::nullopt;
  }
  for (u32 i = 0; i < data.size(); ++i) {
    if (access == Access::Write) {
      note_write(address + i, actual[i], &Difference::model, data[i]);
      continue;
    }
    const auto difference = differences_.find(address + i);
    const auto earlier = read_.extract(address + i);
    data[i] = earlier ? earlier.mapped() : actual[i];
    if (difference != differences_.end()) data[i] = difference->second.model;
  }
  return 0;
}

}  // namespace pqvp
