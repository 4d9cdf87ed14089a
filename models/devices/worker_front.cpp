#include "models/devices/worker_front.hpp"

#include "models/common/payload.hpp"

namespace pqvp {

WorkerFront::WorkerFront(const sc_core::sc_module_name& name, Block& block, AddressRange addresses,
                         AddressRange ram, const sc_core::sc_time& clock_period)
    : sc_module(name),
      registers("registers", *this, addresses, clock_period),
      block_(block),
      worker_(*block.worker()),
      ram_(ram),
      clock_period_(clock_period) {
  block.attach_ram(*this);
  sc_core::sc_spawn_options options;
  options.spawn_method();
  options.set_sensitivity(&due_);
  options.dont_initialize();
  sc_core::sc_spawn([this] { wake(); }, "wake", &options);
}

void WorkerFront::wake() {
  try {
    worker_.advance(sc_core::sc_time_stamp().value() / clock_period_.value());
    look_ahead();
  } catch (const Mismatch& mismatch) {
    if (!on_mismatch) throw;
    on_mismatch(mismatch);
  }
}

void WorkerFront::look_ahead() {
  interrupt.write(block_.interrupt());
  due_.cancel();
  const u64 cycle = worker_.next_event();
  if (cycle == kNever) return;
  const auto time = sc_core::sc_time::from_value(cycle * clock_period_.value());
  due_.notify(std::max(time, sc_core::sc_time_stamp()) - sc_core::sc_time_stamp());
}

std::optional<u32> WorkerFront::transfer(Access access, u32 address, std::span<u8> data,
                                         u64 cycle) {
  worker_.advance(cycle);
  const std::optional<u32> wait = block_.mapped_target()->transfer(access, address, data, cycle);
  look_ahead();
  return wait;
}

bool WorkerFront::debug_transfer(Access access, u32 address, std::span<u8> data) {
  return block_.mapped_target()->debug_transfer(access, address, data);
}

u32 WorkerFront::transfer(Access access, u32 address, std::span<u8> data) {
  sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
  prepare_payload(payload_, access == Access::Read ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND,
                  address, data.data(), static_cast<u32>(data.size()));
  memory->b_transport(payload_, delay);
  if (on_access) on_access(access, address, static_cast<u32>(data.size()));
  return static_cast<u32>(delay.value() / clock_period_.value());
}

}  // namespace pqvp
