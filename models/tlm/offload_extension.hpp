#pragma once

#include <systemc>
#include <tlm>

#include "models/common/offload.hpp"

// The offload link on a TLM-2.0 socket. Its payloads have TLM_IGNORE_COMMAND and no data.
namespace pqvp {

// The copying that TLM-2.0 asks of an extension.
template <class Self>
struct CopyableExtension : tlm::tlm_extension<Self> {
  tlm::tlm_extension_base* clone() const override {
    return new Self(static_cast<const Self&>(*this));
  }
  void copy_from(const tlm::tlm_extension_base& other) override {
    static_cast<Self&>(*this) = static_cast<const Self&>(other);
  }

 private:
  CopyableExtension() = default;
  friend Self;
};

// One instruction, by b_transport. The target fills in the response, and adds the time up to the
// result to the delay. An initiator goes by that time, not by `response.cycles`.
struct OffloadExtension final : CopyableExtension<OffloadExtension> {
  OffloadExtension() = default;

  OffloadRequest request;
  OffloadResponse response;
};

// A request for the fast path, by get_direct_mem_ptr. It holds until invalidate_direct_mem_ptr. A
// target may ignore it, and is then offered every instruction by b_transport.
struct DirectOffloadExtension final : CopyableExtension<DirectOffloadExtension> {
  DirectOffloadExtension() = default;

  sc_core::sc_time clock_period;    // The initiator's.
  OffloadTarget* target = nullptr;  // It tells which instructions to offer.
  bool may_call = false;            // Whether its `offload` may stand in for b_transport.
};

// Lends an extension on the stack to a payload, which would otherwise free it.
template <class Extension>
class Lending {
 public:
  Lending(tlm::tlm_generic_payload& payload, Extension& extension) : payload_(payload) {
    payload.set_extension(&extension);
  }
  ~Lending() { payload_.clear_extension<Extension>(); }
  Lending(const Lending&) = delete;
  Lending& operator=(const Lending&) = delete;

 private:
  tlm::tlm_generic_payload& payload_;
};

}  // namespace pqvp
