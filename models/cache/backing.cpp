#include "models/cache/backing.hpp"

#include "models/cache/compute.hpp"
#include "models/common/errors.hpp"
#include "models/common/zeroed_array.hpp"

namespace pqvp::cache {

void Backing::connect(MemoryTarget& memory, AddressRange addresses) {
  memory_ = &memory;
  addresses_ = addresses;
  refresh();
}

void Backing::refresh() {
  const DirectWindow* const window = memory_->window();
  direct_ = {};
  if (window == nullptr || window->kind != DirectWindow::Kind::Always) return;
  const RamView& memory = window->memory;
  direct_ = {memory.base, memory.bytes.first(memory.bytes.size() / line_size_ * line_size_)};
}

void Backing::announce(const Command& command) {
  for (const Operand& operand : command.operands()) {
    for (u32 offset = 0; operand.used && offset < operand.bytes; offset += line_size_) {
      memory_->request_permission(Access::Read, operand.address + offset);
    }
  }
}

u32 Backing::compute(const Command& command, u64& cycles) {
  if (is_all_direct()) return cache::compute(command, direct_);

  // The copy spans all operands, but the host allocates only the pages that they touch.
  const std::array operands = command.operands();
  u32 first = ~0U;
  u64 end = 0;
  for (const Operand& operand : operands) {
    if (!operand.used) continue;
    first = std::min(first, operand.address);
    end = std::max(end, u64{operand.address} + operand.bytes);
  }
  const ZeroedArray<u8> storage(end - first);
  const RamView copy{first, {storage.data(), end - first}};
  const auto move = [&](Access access, const Operand& operand) {
    if (!operand.used) return;
    const auto [wait, failed_at] = memory_->transfer_range(
        access, operand.address, {copy.at(operand.address), operand.bytes}, 0);
    if (failed_at) throw BusFault::error_response("cache", access, *failed_at);
    cycles += wait;
  };
  // The destination is read too, since a command leaves the gaps between its planes as they are.
  for (const Operand& operand : operands) move(Access::Read, operand);
  const u32 result = cache::compute(command, copy);
  move(Access::Write, operands.front());
  return result;
}

}  // namespace pqvp::cache
