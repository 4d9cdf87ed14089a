#include "models/core/offload_router.hpp"

#include <utility>

#include "models/common/vector_encoding.hpp"
#include "models/tlm/offload_extension.hpp"
#include "models/tlm/payload.hpp"

namespace pqvp::core {

OffloadRouter::OffloadRouter(Socket& socket, const Clock& clock) : socket_(socket), clock_(clock) {
  socket.register_invalidate_direct_mem_ptr(this, &OffloadRouter::revoke);
}

void OffloadRouter::attach(OffloadTarget& target, bool is_vector_unit) {
  if (is_vector_unit) std::erase_if(links_, [](const Link& link) { return link.is_vector_unit; });
  links_.push_back({&target, true, is_vector_unit});
  has_vector_unit_ |= is_vector_unit;
  on_change();
}

void OffloadRouter::attach_sockets() {
  for (unsigned port = 0; port < socket_.size(); ++port) {
    links_.push_back({.port = static_cast<int>(port)});
  }
  is_stale_ = true;
}

void OffloadRouter::revoke(int /*port*/, sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) {
  is_stale_ = true;
  on_change();
}

void OffloadRouter::refresh() {
  if (!std::exchange(is_stale_, false)) return;
  for (Link& link : links_) {
    if (link.port < 0) continue;
    tlm::tlm_generic_payload payload;
    prepare_payload(payload, tlm::TLM_READ_COMMAND, 0, nullptr, 0);
    DirectOffloadExtension direct;
    direct.clock_period = clock_.period;
    const Lending lending(payload, direct);
    tlm::tlm_dmi unused;
    socket_[link.port]->get_direct_mem_ptr(payload, unused);
    link.target = direct.target;
    link.may_call = direct.target != nullptr && direct.may_call;
    link.is_vector_unit = direct.target != nullptr && direct.target->is_vector_unit();
    has_vector_unit_ |= link.is_vector_unit;
  }
}

bool OffloadRouter::has_vector_unit() {
  refresh();
  return has_vector_unit_;
}

bool OffloadRouter::is_offered(const Link& link, u32 instruction) const {
  if (has_vector_unit_ && is_vector_instruction(instruction)) return link.is_vector_unit;
  return !link.is_vector_unit && (link.target == nullptr || link.target->decodes(instruction));
}

OffloadResponse OffloadRouter::offload(const OffloadRequest& request) {
  refresh();
  OffloadResponse rejection;
  for (const Link& link : links_) {
    if (!is_offered(link, request.instruction)) continue;
    const OffloadResponse response =
        link.may_call ? link.target->offload(request) : transport(link.port, request);
    if (response.accepted) return response;
    rejection.cycles = std::max(rejection.cycles, response.cycles);
  }
  return rejection;
}

OffloadTarget* OffloadRouter::direct_coprocessor(u32 instruction) {
  refresh();
  // Only the slow path knows which of these are illegal without a vector unit.
  if (!has_vector_unit_ && is_vector_instruction(instruction)) return nullptr;
  OffloadTarget* sole = nullptr;
  for (const Link& link : links_) {
    if (!is_offered(link, instruction)) continue;
    if (sole != nullptr || !link.may_call || !link.target->ignores_time()) return nullptr;
    sole = link.target;
  }
  return sole;
}

// Two entries for each link: the target that decodes, and the one that an engine may call.
std::vector<const OffloadTarget*> OffloadRouter::direct_coprocessors() {
  refresh();
  std::vector<const OffloadTarget*> targets;
  for (const Link& link : links_) {
    targets.push_back(link.target);
    targets.push_back(link.may_call && link.target->ignores_time() ? link.target : nullptr);
  }
  return targets;
}

OffloadResponse OffloadRouter::transport(int port, const OffloadRequest& request) {
  const sc_core::sc_time start = clock_.time_of(synchronize());
  tlm::tlm_generic_payload payload;
  prepare_payload(payload, tlm::TLM_IGNORE_COMMAND, 0, nullptr, 0);
  OffloadExtension extension;
  extension.request = request;
  const Lending lending(payload, extension);
  sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
  socket_[port]->b_transport(payload, delay);
  OffloadResponse response = payload.is_response_ok() ? extension.response : OffloadResponse();
  response.cycles = clock_.cycles_in(sc_core::sc_time_stamp() + delay - start);
  return response;
}

}  // namespace pqvp::core
