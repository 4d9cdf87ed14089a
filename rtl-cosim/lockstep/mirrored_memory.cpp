#include "rtl-cosim/lockstep/mirrored_memory.hpp"

#include <algorithm>
#include <utility>

namespace pqvp {
namespace {

constexpr u32 kPageBytes = 4096;

}  // namespace

void MirroredMemory::connect(MemoryTarget& memory, AddressRange addresses) {
  try {
    storage_.emplace(addresses.size);
  } catch (const std::bad_alloc&) {
    throw InputError(
        fmt::format("{}: the host has no room for lockstep's second copy of RAM; "
                    "make RAM smaller, or use --rtl",
                    sides_.name));
  }
  memory_ = &memory;
  memory.on_window_change = [this] {
    if (on_window_change) on_window_change();
  };
  copy_ = {addresses.base, {storage_->data(), addresses.size}};
  touched_pages_.clear();
  last_page_ = ~0U;
  line_bytes_ = 1U << sides_.model->memory_target()->window()->line_shift;
  sides_.rtl->connect_memory(*this, addresses);
  sides_.model->connect_memory(model_port_.emplace(*this, copy_), addresses);
  sides_.model->memory_target()->on_result = [this](u32 address, std::span<const u8> bytes) {
    if (!sides_.has_hidden_lines()) computed_ = {address, static_cast<u32>(bytes.size())};
  };
}

void MirroredMemory::prepare(AddressRange addresses) {
  if (addresses.size == 0 || !copy_.contains(addresses.base, addresses.size)) return;
  const u32 offset = addresses.base - copy_.base;
  for (u32 page = offset / kPageBytes; page <= (offset + addresses.size - 1) / kPageBytes; ++page) {
    if (page == last_page_) continue;
    if (!touched_pages_.contains(page)) copy_page(page);
    last_page_ = page;
  }
}

void MirroredMemory::forget() {
  for (const u32 page : touched_pages_) copy_page(page);
}

void MirroredMemory::copy_page(u32 page) {
  const std::span<u8> rest = copy_.bytes.subspan(page * kPageBytes);
  const u32 address = copy_.base + page * kPageBytes;
  if (!memory_->debug_transfer(Access::Read, address,
                               rest.first(std::min<std::size_t>(kPageBytes, rest.size())))) {
    throw InputError(
        fmt::format("{}: lockstep copies the memory behind it, which needs DMI or debug "
                    "transport at {:#010x}",
                    sides_.name, address));
  }
  touched_pages_.insert(page);
}

std::optional<u32> MirroredMemory::transfer(Access access, u32 address, std::span<u8> data,
                                            u64 cycle) {
  prepare({address, static_cast<u32>(data.size())});
  const u32 line = address & ~(line_bytes_ - 1);
  if (access == Access::Write && (written_lines_.empty() || written_lines_.back() != line)) {
    written_lines_.push_back(line);
  }
  const std::optional<u32> wait = memory_->transfer(access, address, data, cycle);
  waited_ += wait.value_or(0);
  return wait;
}

bool MirroredMemory::debug_transfer(Access access, u32 address, std::span<u8> data) {
  prepare({address, static_cast<u32>(data.size())});
  return memory_->debug_transfer(access, address, data);
}

u64 MirroredMemory::check() {
  if (const auto [address, size] = std::exchange(computed_, {}); size != 0) {
    compare("computed", *sides_.rtl->memory_target(), address, size);
  }
  // A line may have changed again since it was written back, which only the cache's copy shows.
  if (!written_lines_.empty() && sides_.has_hidden_lines()) written_lines_.clear();
  return check_against(*sides_.rtl->memory_target());
}

u64 MirroredMemory::check_against(MemoryTarget& actual) {
  for (const u32 line : written_lines_) compare("written-back", actual, line, line_bytes_);
  written_lines_.clear();
  return std::exchange(waited_, 0);
}

void MirroredMemory::finish() {
  const auto [base, size] = copy_.range();
  // Reading a page notes it, which changes nothing here, since it is in the set already.
  for (const u32 page : touched_pages_) {
    const u32 offset = page * kPageBytes;
    compare("cached", sides_.has_hidden_lines() ? *memory_ : *sides_.rtl->memory_target(),
            base + offset, std::min(kPageBytes, size - offset));
  }
  touched_pages_.clear();
  last_page_ = ~0U;
}

void MirroredMemory::compare(std::string_view what, MemoryTarget& actual, u32 address, u32 size) {
  actual_bytes_.resize(size);
  actual.debug_transfer(Access::Read, address, actual_bytes_);
  compare_bytes(sides_.name, what, address, actual_bytes_, {copy_.at(address), size});
}

}  // namespace pqvp
