#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <span>
#include <systemc>
#include <tlm>

#include "models/common/types.hpp"
#include "models/common/zeroed_array.hpp"

namespace pqvp {

// Memory that adds no delay, zero at first. Only debug transport can write it if it is read-only.
class Ram final : public sc_core::sc_module {
 public:
  Ram(const sc_core::sc_module_name& name, u64 size, bool is_writable = true);

  tlm_utils::simple_target_socket<Ram> socket{"socket"};

  std::span<u8> bytes() const { return {bytes_, size_}; }

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(tlm::tlm_generic_payload& payload);
  bool grant_direct_access(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);

  u64 size_;
  bool is_writable_;
  ZeroedArray<u8> allocation_;
  u8* bytes_ = nullptr;
};

}  // namespace pqvp
