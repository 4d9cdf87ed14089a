#include "rtl-cosim/lockstep/memory_lockstep.hpp"

#include <algorithm>
#include <array>

#include "rtl-cosim/lockstep/difference.hpp"

namespace pqvp {

MemoryLockstep::MemoryLockstep(std::string block, RtlDataCache& rtl, DataCache& model,
                               bool compares_cycles)
    : block_(std::move(block)), rtl_(rtl), model_(model), compares_cycles_(compares_cycles) {
  rtl_.on_write_back = [this](u32 address) { written_lines_.push_back(address); };
}

void MemoryLockstep::attach(RamView ram) {
  try {
    shadow_.emplace(ram.bytes.size());
  } catch (const std::bad_alloc&) {
    throw InputError(
        fmt::format("{}: the host has no room for lockstep's second copy of RAM; "
                    "make RAM smaller, or use --rtl",
                    block_));
  }
  ram_ = ram;
  rtl_.attach(ram);
  model_.attach({ram.base, {shadow_->data(), ram.bytes.size()}});
}

void MemoryLockstep::refresh_shadow() {
  // Copying only what differs leaves the untouched pages free.
  constexpr std::size_t kPageBytes = 4096;
  for (std::size_t at = 0; at < ram_.bytes.size(); at += kPageBytes) {
    const std::span<const u8> page =
        ram_.bytes.subspan(at, std::min(kPageBytes, ram_.bytes.size() - at));
    if (!std::equal(page.begin(), page.end(), shadow_->data() + at))
      std::ranges::copy(page, shadow_->data() + at);
  }
}

u32 MemoryLockstep::transfer(Access access, u32 address, std::span<u8> data) {
  std::array<u8, sizeof(u32)> word{};
  const std::span<u8> expected = access == Access::Read ? std::span(word).first(data.size()) : data;
  const u32 rtl = rtl_.transfer(access, address, data);
  const u32 model = model_.transfer(access, address, expected);
  ++compared_;
  if (access == Access::Read) compare_bytes(block_, "loaded", address, data, expected);
  if (compares_cycles_ && rtl != model) {
    report_difference(block_, fmt::format("wait of the access to {:#010x}", address), rtl, model);
  }
  if (!written_lines_.empty()) compare_written_lines();
  return rtl;
}

void MemoryLockstep::debug_transfer(Access access, u32 address, std::span<u8> data) {
  rtl_.debug_transfer(access, address, data);
  if (access == Access::Write) {
    model_.debug_transfer(access, address, data);
    return;
  }
  model_bytes_.resize(data.size());
  model_.debug_transfer(access, address, model_bytes_);
  compare_bytes(block_, "inspected", address, data, model_bytes_);
}

void MemoryLockstep::publish() {
  rtl_.publish();
  model_.publish();
}

u64 MemoryLockstep::write_back() {
  const u64 rtl = rtl_.write_back();
  const u64 model = model_.write_back();
  ++compared_;
  if (compares_cycles_ && rtl != model) {
    report_difference(block_, "cycle count of writing back", rtl, model);
  }
  // These lines stay in the cache, whose copy would hide a wrong one in RAM.
  model_bytes_.resize(line_bytes());
  for (const u32 address : written_lines_) {
    model_.debug_transfer(Access::Read, address, model_bytes_);
    compare_bytes(block_, "written-back", address, {ram_.at(address), line_bytes()}, model_bytes_);
  }
  written_lines_.clear();
  return rtl;
}

void MemoryLockstep::compare_written_lines() {
  for (const u32 address : written_lines_) compare_line("written-back", address);
  written_lines_.clear();
}

void MemoryLockstep::compare_resident_lines() {
  for (const u32 address : rtl_.resident_lines()) compare_line("cached", address);
}

void MemoryLockstep::compare_line(std::string_view what, u32 address) {
  rtl_bytes_.resize(line_bytes());
  model_bytes_.resize(line_bytes());
  rtl_.debug_transfer(Access::Read, address, rtl_bytes_);
  model_.debug_transfer(Access::Read, address, model_bytes_);
  compare_bytes(block_, what, address, rtl_bytes_, model_bytes_);
}

}  // namespace pqvp
