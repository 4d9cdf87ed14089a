#include "rtl-cosim/lockstep/mirrored_memory.hpp"

#include <array>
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
  copy_ = PlainMemory({addresses.base, {storage_->data(), addresses.size}});
  line_bytes_ = 1U << sides_.model->memory_target()->window()->line_shift;
  sides_.rtl->connect_memory(*this, addresses);
  sides_.model->connect_memory(copy_, addresses);
  if (sides_.has_hidden_lines()) return;
  sides_.model->memory_target()->on_result = [this](u32 address, std::span<const u8> bytes) {
    computed_ = {address, static_cast<u32>(bytes.size())};
  };
}

void MirroredMemory::prepare() {
  if (!std::exchange(is_stale_, false)) return;
  const RamView& copy = copy_.window()->memory;
  std::array<u8, kPageBytes> buffer{};
  for (std::size_t at = 0; at < copy.bytes.size(); at += kPageBytes) {
    const std::span<u8> page =
        std::span(buffer).first(std::min(buffer.size(), copy.bytes.size() - at));
    if (!memory_->debug_transfer(Access::Read, copy.base + static_cast<u32>(at), page)) {
      throw InputError(
          fmt::format("{}: lockstep copies the memory behind it, which needs DMI or debug "
                      "transport at {:#010x}",
                      sides_.name, copy.base + at));
    }
    // Writing only what differs leaves the untouched pages free.
    if (std::memcmp(page.data(), &copy.bytes[at], page.size()) != 0) {
      std::ranges::copy(page, &copy.bytes[at]);
    }
  }
}

void MirroredMemory::note_page_of(u32 address) {
  const u32 page = (address - copy_.window()->memory.base) / kPageBytes;
  if (std::exchange(last_page_, page) != page) touched_pages_.insert(page);
}

std::optional<u32> MirroredMemory::transfer(Access access, u32 address, std::span<u8> data,
                                            u64 cycle) {
  note_page_of(address);
  const u32 line = address & ~(line_bytes_ - 1);
  if (access == Access::Write && (written_lines_.empty() || written_lines_.back() != line)) {
    written_lines_.push_back(line);
  }
  const std::optional<u32> wait = memory_->transfer(access, address, data, cycle);
  waited_ += wait.value_or(0);
  return wait;
}

bool MirroredMemory::debug_transfer(Access access, u32 address, std::span<u8> data) {
  note_page_of(address);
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
  const auto [base, size] = copy_.window()->memory.range();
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
  compare_bytes(sides_.name, what, address, actual_bytes_,
                {copy_.window()->memory.at(address), size});
}

}  // namespace pqvp
