#include "models/tlm/block_module.hpp"

#include <utility>

#include <fmt/format.h>

#include "models/tlm/offload_extension.hpp"
#include "models/tlm/payload.hpp"

namespace pqvp {
namespace {

// Verilated blocks run on this thread.
constexpr std::size_t kOwnTimeStackBytes = 8 << 20;

}  // namespace

// A process's exclusive use of the block.
class BlockModule::Turn {
 public:
  explicit Turn(BlockModule& module) : module_(module) {
    ++module.waiting_;
    while (module.owner_ != nullptr) sc_core::wait(module.free_);
    --module.waiting_;
    module.owner_ = sc_core::sc_get_current_process_b();
  }
  ~Turn() {
    module_.owner_ = nullptr;
    if (module_.waiting_ != 0) module_.free_.notify();
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  BlockModule& module_;
};

BlockModule::BlockModule(const sc_core::sc_module_name& name, std::shared_ptr<Block> block,
                         const ModuleConfig& config)
    : sc_module(name),
      block_(std::move(block)),
      config_(config),
      clock_{config.clock_period},
      has_own_time_(block_->worker() != nullptr) {
  if (config.clock_period == sc_core::SC_ZERO_TIME) {
    throw InputError(fmt::format("{}: the clock period is zero", this->name()));
  }
  socket.register_b_transport(this, &BlockModule::transport);
  socket.register_transport_dbg(this, &BlockModule::debug_transport);
  offload.register_b_transport(this, &BlockModule::offload_transport);
  offload.register_get_direct_mem_ptr(this, &BlockModule::grant_direct_calls);
  memory.register_invalidate_direct_mem_ptr(this, &BlockModule::revoke_dmi);

  // One process drives the line, so that it can be bound to an ordinary sc_signal.
  sc_core::sc_spawn_options method;
  method.spawn_method();
  method.set_sensitivity(&interrupt_changed_);
  sc_core::sc_spawn([this] { interrupt.write(interrupt_level_); }, "drive_interrupt", &method);
  if (!has_own_time_) return;
  sc_core::sc_spawn_options thread;
  thread.set_stack_size(kOwnTimeStackBytes);
  thread.set_sensitivity(&due_);
  sc_core::sc_spawn([this] { run_own_time(); }, "own_time", &thread);
}

void BlockModule::before_end_of_elaboration() {
  if (interrupt.bind_count() == 0) interrupt.bind(unbound_interrupt_);
}

void BlockModule::end_of_elaboration() {
  const bool is_cache = block_->shape.is_cache;
  if (memory.size() != 0) {
    if (config_.memory.size == 0) {
      throw InputError(fmt::format(
          "{}: its socket `memory` is bound; say in ModuleConfig::memory what it may reach",
          name()));
    }
    memory_link_.connect(*memory[0], config_.memory, is_cache ? config_.memory.base : 0);
  }
  block_->connect_memory(config_.direct_memory != nullptr ? *config_.direct_memory : memory_link_,
                         config_.memory);
  if (block_->memory_target() != nullptr) {
    window_ = Window(registers_, is_cache ? config_.memory : block_->shape.addresses);
  }
}

// Does `work`, which takes the cycle of the request and returns its cycles, and updates the delay.
// Returns false for a request from the block's own port, which the block cannot serve meanwhile.
template <class Work>
bool BlockModule::serve(sc_core::sc_time& delay, Work work) {
  if (owner_ != nullptr && owner_ == sc_core::sc_get_current_process_b()) return false;
  const u64 requested = clock_.cycles_in(sc_core::sc_time_stamp() + delay);
  // What a block does in its own time must not come before the request that causes it.
  if (has_own_time_ && clock_.time_of(requested) > sc_core::sc_time_stamp()) {
    wait(clock_.delay_until(requested));
  }
  const sc_core::sc_time arrival = sc_core::sc_time_stamp();
  const Turn turn(*this);
  const sc_core::sc_time now = sc_core::sc_time_stamp();
  const u64 cycle = now == arrival ? requested : std::max(requested, clock_.cycles_in(now));
  memory_link_.start_at(cycle);
  delay = clock_.delay_until(cycle + work(cycle));
  schedule();
  return true;
}

void BlockModule::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const bool served = serve(delay, [&](u64 cycle) {
    u64 waited = 0;
    serve_payload(payload, window_.addresses.size, [&](u64 offset, std::span<u8> data) {
      const auto [late, failed_at] =
          window_.transfer(access_of(payload), window_.addresses.base + static_cast<u32>(offset),
                           data, cycle + waited, 0);
      waited += late;
      return failed_at ? tlm::TLM_GENERIC_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
    });
    return payload.is_response_ok() ? waited : 0;
  });
  if (!served) payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
}

unsigned BlockModule::debug_transport(tlm::tlm_generic_payload& payload) {
  const auto [base, size] = window_.addresses;
  const u64 offset = payload.get_address();
  if (offset >= size || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return 0;
  const auto length = static_cast<u32>(std::min<u64>(payload.get_data_length(), size - offset));
  const bool done = registers_.debug_transfer(access_of(payload), base + static_cast<u32>(offset),
                                              {payload.get_data_ptr(), length});
  return done ? length : 0;
}

std::optional<u32> BlockModule::Registers::transfer(Access access, u32 address, std::span<u8> data,
                                                    u64 cycle) {
  Block& block = *module_.block_;
  if (module_.has_own_time_) block.worker()->advance(cycle);
  return block.memory_target()->transfer(access, address, data, cycle);
}

bool BlockModule::Registers::debug_transfer(Access access, u32 address, std::span<u8> data) {
  return module_.block_->memory_target()->debug_transfer(access, address, data);
}

void BlockModule::offload_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  auto* const extension = payload.get_extension<OffloadExtension>();
  const bool served =
      extension != nullptr && block_->offload_target() != nullptr && serve(delay, [&](u64 cycle) {
        if (has_own_time_) block_->worker()->advance(cycle);
        extension->response = block_->offload_target()->offload(extension->request);
        return extension->response.cycles;
      });
  payload.set_response_status(served ? tlm::TLM_OK_RESPONSE : tlm::TLM_COMMAND_ERROR_RESPONSE);
}

bool BlockModule::grant_direct_calls(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant) {
  if (auto* const extension = payload.get_extension<DirectOffloadExtension>()) {
    extension->target = block_->offload_target();
    extension->may_call = extension->clock_period == clock_.period && !has_own_time_ &&
                          interrupt.get_interface() == &unbound_interrupt_ &&
                          (memory.size() == 0 || config_.memory_never_waits);
  }
  grant.allow_read_write();
  return false;  // There is no memory to point to.
}

void BlockModule::revoke_direct_calls() {
  if (offload.size() != 0) offload->invalidate_direct_mem_ptr(0, ~u64{0});
}

// The block's steps are events of the kernel, so that no core runs past one.
void BlockModule::run_own_time() {
  for (;; wait()) {
    const Turn turn(*this);
    try {
      block_->worker()->advance(sc_core::sc_time_stamp().value() / clock_.period.value());
      schedule();
    } catch (const Mismatch& mismatch) {
      if (!on_mismatch) throw;
      on_mismatch(mismatch);
    }
  }
}

void BlockModule::schedule() {
  if (std::exchange(interrupt_level_, block_->interrupt()) != interrupt_level_) {
    interrupt_changed_.notify(sc_core::SC_ZERO_TIME);
  }
  if (!has_own_time_) return;
  due_.cancel();
  const u64 cycle = block_->worker()->next_event();
  if (cycle != kNever) due_.notify(clock_.delay_until(cycle));
}

}  // namespace pqvp
