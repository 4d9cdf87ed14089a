#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <tlm>

#include "models/common/data_cache.hpp"

namespace pqvp {

// Puts a cache, of any filling, between a bus and a RAM that grants DMI. It grants none itself, so
// no initiator can get past the cache.
class CacheFront final : public sc_core::sc_module {
 public:
  // `base` is where the bus maps it.
  CacheFront(const sc_core::sc_module_name& name, DataCache& cache, u32 base,
             const sc_core::sc_time& clock_period);

  tlm_utils::simple_target_socket<CacheFront> socket{"socket"};
  tlm_utils::simple_initiator_socket<CacheFront> memory{"memory"};

  DataCache& cache() const { return cache_; }
  // Once elaboration has ended.
  const RamView& ram() const { return ram_; }

 private:
  void end_of_elaboration() override;
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(tlm::tlm_generic_payload& payload);

  DataCache& cache_;
  RamView ram_;
  sc_core::sc_time clock_period_;
};

}  // namespace pqvp
