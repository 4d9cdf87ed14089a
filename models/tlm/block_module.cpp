#include "models/tlm/block_module.hpp"

#include <fmt/format.h>

#include <utility>

#include "models/tlm/offload_extension.hpp"
#include "models/tlm/payload.hpp"

namespace pqvp {
namespace {

// Verilated blocks run on this thread.
constexpr std::size_t kOwnTimeStackBytes = 8 << 20;

bool is_in_thread() {
  return sc_core::sc_get_status() == sc_core::SC_RUNNING &&
         sc_core::sc_get_current_process_handle().proc_kind() != sc_core::SC_METHOD_PROC_;
}

}  // namespace

// A process's exclusive use of the block.
class BlockModule::Turn {
 public:
  // It wants the block from cycle `requested` on.
  Turn(BlockModule& module, u64 requested) : cycle(requested), module_(module) {
    for (; module.owner_ != nullptr; --module.waiting_) {
      ++module.waiting_;
      sc_core::wait(module.free_);
      cycle = std::max(cycle, module.clock_.cycles_in(sc_core::sc_time_stamp()));
    }
    module.owner_ = sc_core::sc_get_current_process_b();
    module.memory_link_.start_at(cycle);
  }
  ~Turn() {
    module_.owner_ = nullptr;
    if (module_.waiting_ != 0) module_.free_.notify();
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  u64 cycle;  // In which it got the block.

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
    memory_link_.connect(*memory[0], config_.memory, is_cache ? config_.memory.base : 0,
                         config_.uses_dmi);
  }
  block_->connect_memory(config_.direct_memory != nullptr ? *config_.direct_memory : memory_link_,
                         config_.memory);
  if (block_->memory_target() != nullptr) {
    window_ = Window(socket_link_, is_cache ? config_.memory : block_->shape.addresses);
    block_->memory_target()->on_window_change = [this] {
      if (direct_link_.on_window_change) direct_link_.on_window_change();
    };
  }
}

AddressRange BlockModule::addresses() const {
  if (window_.target != nullptr) return window_.addresses;
  throw InputError(fmt::format("{}: {}", name(),
                               block_->memory_target() == nullptr
                                   ? "it has no addresses"
                                   : "ask for its addresses in start_of_simulation(), not before"));
}

// The block's own port has come round to its socket, and the block cannot answer meanwhile.
bool BlockModule::is_called_from_within() const {
  return owner_ != nullptr && owner_ == sc_core::sc_get_current_process_b();
}

// Returns the cycle of a request. What a block does in its own time must not come before the
// request that causes it, so such a block lets the kernel catch up.
u64 BlockModule::arrive(const sc_core::sc_time& delay) {
  const u64 cycle = clock_.cycles_in(sc_core::sc_time_stamp() + delay);
  if (has_own_time_ && clock_.time_of(cycle) > sc_core::sc_time_stamp() && is_in_thread()) {
    wait(clock_.delay_until(cycle));
  }
  return cycle;
}

void BlockModule::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (is_called_from_within()) return payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
  const u64 cycle = arrive(delay);
  u64 waited = 0;
  serve_payload(payload, window_.addresses.size, [&](u64 offset, std::span<u8> data) {
    const auto [late, failed_at] =
        window_.transfer(access_of(payload), window_.addresses.base + static_cast<u32>(offset),
                         data, cycle + waited, 0);
    waited += late;
    return failed_at ? tlm::TLM_GENERIC_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
  });
  delay = clock_.delay_until(cycle + (payload.is_response_ok() ? waited : 0));
}

unsigned BlockModule::debug_transport(tlm::tlm_generic_payload& payload) {
  const auto [base, size] = window_.addresses;
  const u64 offset = payload.get_address();
  if (offset >= size || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return 0;
  const auto length = static_cast<u32>(std::min<u64>(payload.get_data_length(), size - offset));
  const bool done = socket_link_.debug_transfer(access_of(payload), base + static_cast<u32>(offset),
                                                {payload.get_data_ptr(), length});
  return done ? length : 0;
}

std::optional<u32> BlockModule::Link::transfer(Access access, u32 address, std::span<u8> data,
                                               u64 cycle) {
  if (module_.has_own_time_ && module_.may_wait() && module_.block_->busy() && is_in_thread()) {
    return module_.post(access, address, data);
  }
  const Turn turn(module_, cycle);
  const std::optional<u32> wait = module_.transfer_now(access, address, data, turn.cycle);
  module_.schedule();
  return wait ? std::optional(static_cast<u32>(turn.cycle - cycle) + *wait) : wait;
}

u64 BlockModule::Link::write_back() {
  const Turn turn(module_, 0);
  return target().write_back();
}

bool BlockModule::Link::debug_transfer(Access access, u32 address, std::span<u8> data) {
  // A cache's RTL that is waiting for memory may hold half a line.
  const DirectWindow* const window = module_.owner_ != nullptr ? target().window() : nullptr;
  if (window != nullptr && window->kind == DirectWindow::Kind::FetchOnly) return false;
  return target().debug_transfer(access, address, data);
}

std::optional<u32> BlockModule::transfer_now(Access access, u32 address, std::span<u8> data,
                                             u64 cycle) {
  if (has_own_time_) block_->worker()->advance(cycle);
  return block_->memory_target()->transfer(access, address, data, cycle);
}

bool BlockModule::store_untimed(u32 address, std::span<u8> data, u64 cycle) {
  const Turn turn(*this, cycle);
  const bool is_done = transfer_now(Access::Write, address, data, turn.cycle).has_value();
  if (is_done && !has_own_time_) block_->finish();  // It may have a pipeline.
  schedule();
  return is_done;
}

// The initiator may hold a bus that the block's DMA needs, so it must neither run that DMA nor wait
// for it. If the block's own thread cannot make the access at once, a write stays queued and a read
// gets what a debugger would.
std::optional<u32> BlockModule::post(Access access, u32 address, std::span<u8> data) {
  const auto posted = std::make_shared<Posted>(Posted{access, address, {data.begin(), data.end()}});
  posted_.push_back(posted);
  due_.notify();
  wait(sc_core::SC_ZERO_TIME);
  if (posted->is_done) {
    if (access == Access::Read) std::ranges::copy(posted->data, data.begin());
    return posted->wait;
  }
  if (access == Access::Write) return 0;
  std::erase(posted_, posted);
  return socket_link_.debug_transfer(access, address, data) ? std::optional(0U) : std::nullopt;
}

void BlockModule::offload_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  auto* const extension = payload.get_extension<OffloadExtension>();
  if (extension == nullptr || block_->offload_target() == nullptr || is_called_from_within()) {
    return payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
  }
  const Turn turn(*this, arrive(delay));
  if (has_own_time_) block_->worker()->advance(turn.cycle);
  extension->response = block_->offload_target()->offload(extension->request);
  schedule();
  delay = clock_.delay_until(turn.cycle + extension->response.cycles);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

bool BlockModule::grant_direct_calls(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant) {
  if (auto* const extension = payload.get_extension<DirectOffloadExtension>()) {
    extension->target = block_->offload_target();
    extension->may_call = extension->clock_period == clock_.period && !has_own_time_ &&
                          interrupt.get_interface() == &unbound_interrupt_ && !may_wait();
  }
  grant.allow_read_write();
  return false;  // There is no memory to point to.
}

void BlockModule::revoke_direct_calls() {
  if (offload.size() != 0) offload->invalidate_direct_mem_ptr(0, ~u64{0});
}

// Returns false if the block has stopped.
template <class Work>
bool BlockModule::work_unless_stopped(Work work) {
  try {
    work();
    return true;
  } catch (const Mismatch& mismatch) {
    if (!on_mismatch) throw;
    on_mismatch(mismatch);
  } catch (const BusFault& fault) {
    if (!on_bus_fault) throw;
    on_bus_fault(fault);
  }
  is_following_ = false;
  return false;
}

// The block's steps are events of the kernel, so that no core runs past one.
void BlockModule::run_own_time() {
  const auto now = [this] { return sc_core::sc_time_stamp().value() / clock_.period.value(); };
  for (;; wait()) {
    const Turn turn(*this, now());
    work_unless_stopped([&] {
      block_->worker()->advance(now());
      while (!posted_.empty()) {
        const std::shared_ptr<Posted> next = posted_.front();
        posted_.pop_front();
        next->wait = transfer_now(next->access, next->address, next->data, now());
        next->is_done = true;
      }
      schedule();
    });
  }
}

bool BlockModule::follow(u64 cycle) {
  if (owner_ != nullptr) return false;
  Worker& worker = *block_->worker();
  if (!work_unless_stopped([&] { worker.advance(cycle); })) return true;
  if (block_->interrupt() == interrupt_level_ && worker.needs_every_cycle()) return false;
  schedule();
  return true;
}

void BlockModule::schedule() {
  if (std::exchange(interrupt_level_, block_->interrupt()) != interrupt_level_) {
    interrupt_changed_.notify(sc_core::SC_ZERO_TIME);
  }
  if (!has_own_time_) return;
  due_.cancel();
  is_following_ = config_.follows_core && block_->worker()->needs_every_cycle();
  if (is_following_) return;
  const u64 cycle = block_->worker()->next_event();
  if (cycle != kNever) due_.notify(clock_.delay_until(cycle));
}

}  // namespace pqvp
