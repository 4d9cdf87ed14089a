#include "models/compat/fronts.hpp"

#include "models/compat/adapters.hpp"

namespace pqvp {

MappedFront::MappedFront(const sc_core::sc_module_name& name, MappedTarget& target,
                         AddressRange addresses, const sc_core::sc_time& clock_period)
    : sc_module(name) {
  module_.emplace("module", compat::block_for(target, addresses), ModuleConfig{clock_period});
  socket.bind(module_->socket);
}

MappedFront::MappedFront(const sc_core::sc_module_name& name, BlockModule& module)
    : sc_module(name) {
  socket.bind(module.socket);
}

WorkerFront::WorkerFront(const sc_core::sc_module_name& name, Block& block, AddressRange addresses,
                         AddressRange ram, const sc_core::sc_time& clock_period)
    : sc_module(name),
      module_("module", compat::block_for(block, addresses),
              {.clock_period = clock_period, .memory = ram, .uses_dmi = false}) {
  module_.memory.bind(memory);
  module_.interrupt.bind(interrupt);
}

CacheFront::CacheFront(const sc_core::sc_module_name& name, DataCache& cache, u32 base,
                       const sc_core::sc_time& clock_period)
    : sc_module(name),
      cache_(cache),
      module_("module", compat::block_for(cache), {clock_period, {base, 0}}) {
  socket.bind(module_.socket);
  module_.memory.bind(memory);
}

// Nobody tells it the size of the memory. That is the size of its DMI window if there is
// nothing behind that, and otherwise the rest of the address space.
void CacheFront::end_of_elaboration() {
  constexpr u64 kPageBytes = 4096;
  AddressRange& ram = module_.config().memory;
  u64 size = (u64{1} << 32) - std::max<u64>(ram.base, kPageBytes);
  DmiCache grants;
  grants.request_window(*memory[0], 0, size - 1);
  if (!grants.grants().empty()) {
    const u64 last = grants.grants().begin()->second.get_end_address();
    if (last < size && !grants.request(*memory[0], Access::Write, last + 1)) size = last + 1;
  }
  ram.size = static_cast<u32>(size);
}

}  // namespace pqvp
