#include "models/vector/memory_port.hpp"

#include "models/common/errors.hpp"

namespace pqvp::vector {
namespace {

constexpr std::size_t kMaxSegmentBytes = 8 * sizeof(u32);

}  // namespace

[[gnu::always_inline]] inline u64 MemoryPort::move(bool stores, u32 address,
                                                   std::span<u8> data) const {
  const Access access = stores ? Access::Write : Access::Read;
  const auto size = static_cast<u32>(data.size());
  if (!addresses_.contains(address, size)) fail_outside(access, address, data);
  const u64 beats = ((address + size - 1) >> shift_) - (address >> shift_) + 1;
  const auto [wait, failed_at] = ram_->transfer_range(access, address, data, 0);
  if (failed_at) throw BusFault::error_response("vector", access, *failed_at);
  return beats + wait;
}

u64 MemoryPort::transfer(const Plan& plan, const Fields& fields, u32 base, u32 stride,
                         State& state) const {
  const Transfer& transfer = plan.transfer;
  u32 end = state.vl << plan.data_width;
  switch (transfer.mode) {
    case Transfer::Mode::Mask: end = (state.vl + 7) / 8; break;
    case Transfer::Mode::Whole: end = transfer.fields * state.register_bytes; break;
    case Transfer::Mode::Unit:
      if (!fields.is_masked && transfer.fields == 1) break;
      [[fallthrough]];
    default: return by_element(plan, fields, base, stride, state);
  }
  const u32 first = state.vstart << plan.data_width;
  if (first >= end) return 0;
  return move(transfer.stores, base + first, {state.at(fields.vd) + first, end - first});
}

[[gnu::noinline]] u64 MemoryPort::by_element(const Plan& plan, const Fields& fields, u32 base,
                                             u32 stride, State& state) const {
  const Transfer& transfer = plan.transfer;
  const u32 size = 1U << plan.data_width;
  if (transfer.mode != Transfer::Mode::Strided) stride = transfer.fields * size;
  u64 cycles = 0;
  for (u32 i = state.vstart; i < state.vl; ++i) {
    if (fields.is_masked && !mask_bit(state.at(0), i)) {
      cycles += transfer.fields;
      continue;
    }
    u32 offset = i * stride;
    if (transfer.is_indexed()) {
      offset = 0;
      std::memcpy(&offset, state.at(fields.vs2) + (i << transfer.width), 1U << transfer.width);
    }
    if (transfer.mode == Transfer::Mode::FirstFault && i != 0 && !reaches(base + offset, stride)) {
      state.vl = i;
      break;
    }
    for (u32 field = 0; field < transfer.fields; ++field) {
      u8* const group = state.at(fields.vd + field * plan.field_registers);
      cycles += move(transfer.stores, base + offset + field * size,
                     {group + (i << plan.data_width), size});
    }
  }
  return cycles;
}

// Its addresses may span several memories, with gaps between them.
bool MemoryPort::reaches(u32 address, u32 size) const {
  std::array<u8, kMaxSegmentBytes> unused{};
  return addresses_.contains(address, size) &&
         ram_->debug_transfer(Access::Read, address, std::span(unused).first(size));
}

// The part that lies inside is moved first.
[[gnu::noinline]] void MemoryPort::fail_outside(Access access, u32 address,
                                                std::span<u8> data) const {
  const u32 inside =
      addresses_.contains(address, 1) ? addresses_.base + addresses_.size - address : 0;
  if (inside != 0) ram_->transfer_range(access, address, data.first(inside), 0);
  throw BusFault("vector", access, address + inside);
}

}  // namespace pqvp::vector
