#include "models/vector/memory_port.hpp"

namespace pqvp::vector {
namespace {

constexpr std::size_t kLongestGroup = 4096;  // In bytes: eight registers of the largest VLEN.

void note_error(bool stores, u32 address, OffloadResponse& response) {
  if (response.traps) return;
  response.traps = true;
  response.cause = stores ? kStoreAccessFault : kLoadAccessFault;
  response.trap_value = address;
}

}  // namespace

[[gnu::always_inline]] inline void MemoryPort::move_range(bool stores, u32 address,
                                                          std::span<u8> data,
                                                          OffloadResponse& response) const {
  const auto size = static_cast<u32>(data.size());
  const u64 beats = ((u64{address} + size - 1) >> shift_) - (address >> shift_) + 1;
  response.cycles += beats;
  activity_.record_beats(stores, beats);
  if (response.traps || !addresses_.contains(address, size)) [[unlikely]] {
    return move_words(stores, address, data, response);
  }
  const auto [wait, failed_at] =
      ram_->transfer_range(stores ? Access::Write : Access::Read, address, data, 0);
  response.cycles += wait;
  if (failed_at) [[unlikely]] {
    note_error(stores, *failed_at, response);
    const u32 done = std::min((*failed_at | 3) + 1 - address, size);
    move_words(stores, address + done, data.subspan(done), response);
  }
}

[[gnu::always_inline]] inline void MemoryPort::move(bool stores, u32 address, std::span<u8> data,
                                                    OffloadResponse& response) const {
  if (shift_ > 2 && !response.traps) return move_wide(stores, address, data, response);
  move_range(stores, address, data, response);
}

// A beat has only one error signal, so it fails from its first byte, whichever word is at fault.
[[gnu::noinline]] void MemoryPort::move_wide(bool stores, u32 address, std::span<u8> data,
                                             OffloadResponse& response) const {
  std::array<u8, kLongestGroup> loaded;
  move_range(stores, address, stores ? data : std::span(loaded).first(data.size()), response);
  std::size_t good = data.size();
  if (response.traps) {
    const u32 before = response.trap_value - address;
    good = before - std::min(before, response.trap_value % (1U << shift_));
    response.trap_value = address + static_cast<u32>(good);
  }
  if (!stores) std::copy_n(loaded.begin(), good, data.begin());
}

[[gnu::noinline]] void MemoryPort::move_words(bool stores, u32 address, std::span<u8> data,
                                              OffloadResponse& response) const {
  for_each_word(address, data, [&](u32 place, std::span<u8> part) {
    if (stores && response.traps && follows_rtl) return store_if_there(place, part);
    std::array<u8, 4> dropped{};
    if (!stores && response.traps) part = std::span(dropped).first(part.size());
    const std::optional<u32> wait =
        addresses_.contains(place, static_cast<u32>(part.size()))
            ? ram_->transfer(stores ? Access::Write : Access::Read, place, part, 0)
            : std::nullopt;
    response.cycles += wait.value_or(0);
    if (!wait) note_error(stores, place, response);
  });
}

void MemoryPort::store_if_there(u32 address, std::span<u8> data) const {
  for (u8& byte : data) {
    u8 there = 0;
    if (ram_->debug_transfer(Access::Read, address, {&there, 1}) && there == byte) {
      ram_->transfer(Access::Write, address, {&byte, 1}, 0);
    }
    ++address;
  }
}

[[gnu::always_inline]] inline OffloadResponse MemoryPort::contiguous(const Plan& plan,
                                                                     const OffloadRequest& request,
                                                                     u32 end, State& state) const {
  const u32 base = request.operands[0];
  const u32 first = state.vstart << plan.data_width;
  OffloadResponse response{.accepted = true, .cycles = 1};
  if (first < end) {
    u8* const group = state.at(Fields(request.instruction).vd);
    move(plan.transfer.stores, base + first, {group + first, end - first}, response);
  }
  state.vstart = response.traps ? (response.trap_value - base) >> plan.data_width : 0;
  return response;
}

OffloadResponse MemoryPort::transfer(const Plan& plan, const OffloadRequest& request,
                                     State& state) const {
  const Fields fields(request.instruction);
  const Transfer& transfer = plan.transfer;
  u32 end = state.vl << plan.data_width;
  switch (transfer.mode) {
    case Transfer::Mode::Mask: end = (state.vl + 7) / 8; break;
    case Transfer::Mode::Whole: end = transfer.fields * state.register_bytes; break;
    case Transfer::Mode::Unit:
      if (!fields.is_masked && transfer.fields == 1) break;
      [[fallthrough]];
    default: return by_element(plan, request, state);
  }
  return contiguous(plan, request, end, state);
}

[[gnu::noinline]] OffloadResponse MemoryPort::by_element(const Plan& plan,
                                                         const OffloadRequest& request,
                                                         State& state) const {
  const Fields fields(request.instruction);
  const Transfer& transfer = plan.transfer;
  const u32 size = 1U << plan.data_width;
  const u32 stride =
      transfer.mode == Transfer::Mode::Strided ? request.operands[1] : transfer.fields * size;
  OffloadResponse response{.accepted = true, .cycles = 1};
  u32 failed_element = 0;
  for (u32 i = state.vstart; i < state.vl; ++i) {
    if (fields.is_masked && !mask_bit(state.at(0), i)) {
      response.cycles += transfer.fields;
      continue;
    }
    if (!response.traps) failed_element = i;
    u32 offset = i * stride;
    if (transfer.is_indexed()) {
      offset = 0;
      std::memcpy(&offset, state.at(fields.vs2) + (i << transfer.width), 1U << transfer.width);
    }
    for (u32 field = 0; field < transfer.fields; ++field) {
      const std::span element(
          state.at(fields.vd + field * plan.field_registers) + (i << plan.data_width), size);
      const u32 address = request.operands[0] + offset + field * size;
      if (!transfer.is_indexed() || transfer.stores) {
        move(transfer.stores, address, element, response);
        continue;
      }
      // The element may lie over its own index, which must survive for the load to resume.
      std::array<u8, 4> loaded{};
      move(false, address, std::span(loaded).first(size), response);
      if (!response.traps) RamView{0, loaded}.transfer(Access::Read, 0, element);
    }
  }
  if (response.traps && transfer.mode == Transfer::Mode::FirstFault && failed_element != 0) {
    state.vl = failed_element;
    response = {.accepted = true, .cycles = response.cycles};
  }
  state.vstart = response.traps ? failed_element : 0;
  return response;
}

}  // namespace pqvp::vector
