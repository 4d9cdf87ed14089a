#include "models/common/memory.hpp"

#include "models/common/window.hpp"

namespace pqvp {

RangeOutcome MemoryTarget::transfer_range(Access access, u32 address, std::span<u8> data,
                                          u64 cycle) {
  return Window(*this, {}).transfer(access, address, data, cycle, 1);
}

Window::Window(MemoryTarget& link, AddressRange range)
    : addresses(range), target(&link), is_clocked(link.is_clocked()), direct(link.window()) {
  if (direct == nullptr) return;
  kind = direct->kind;
  in_place = direct->memory.range();
  origin = reinterpret_cast<std::uintptr_t>(direct->memory.bytes.data()) - in_place.base;
  permissions = direct->permissions;
  line_shift = direct->line_shift;
}

}  // namespace pqvp
