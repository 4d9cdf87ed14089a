#pragma once

#include "models/devices/interrupt_line.hpp"
#include "models/tlm/block_module.hpp"

// The three modules of release 0.1.0. Each is now a BlockModule under the old names.
namespace pqvp {

class MappedFront final : public sc_core::sc_module {
 public:
  MappedFront(const sc_core::sc_module_name& name, MappedTarget& target, AddressRange addresses,
              const sc_core::sc_time& clock_period);
  // Only the socket, for a module that is elsewhere.
  MappedFront(const sc_core::sc_module_name& name, BlockModule& module);

  tlm::tlm_target_socket<> socket{"socket"};

 private:
  std::optional<BlockModule> module_;
};

class WorkerFront final : public sc_core::sc_module {
  BlockModule module_;

 public:
  WorkerFront(const sc_core::sc_module_name& name, Block& block, AddressRange addresses,
              AddressRange ram, const sc_core::sc_time& clock_period);

  MappedFront registers{"registers", module_};
  tlm::tlm_initiator_socket<> memory{"memory"};
  InterruptLine interrupt{"interrupt"};

  AccessListener& on_access = module_.memory_link().on_access;
  std::function<void(const Mismatch&)>& on_mismatch = module_.on_mismatch;
};

class CacheFront final : public sc_core::sc_module {
 public:
  // `base` is where the bus maps it.
  CacheFront(const sc_core::sc_module_name& name, DataCache& cache, u32 base,
             const sc_core::sc_time& clock_period);

  tlm::tlm_target_socket<> socket{"socket"};
  tlm::tlm_initiator_socket<> memory{"memory"};

  DataCache& cache() const { return cache_; }
  // Once elaboration has ended.
  const RamView& ram() const { return module_.block().memory_target()->window()->memory; }

 private:
  void end_of_elaboration() override;

  DataCache& cache_;
  BlockModule module_;
};

}  // namespace pqvp
