#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>

#include <functional>
#include <vector>

#include "models/common/offload.hpp"
#include "models/tlm/clock.hpp"

namespace pqvp::core {

// The core's end of the offload link: its coprocessors, attached directly or bound to a socket.
class OffloadRouter {
 public:
  using Socket = tlm_utils::multi_passthrough_initiator_socket_optional<OffloadRouter>;

  OffloadRouter(Socket& socket, const Clock& clock);

  void attach(OffloadTarget& target, bool is_vector_unit);
  // Once elaboration has ended.
  void attach_sockets();
  bool has_vector_unit();

  // Offers the instruction to each coprocessor that decodes it, until one accepts.
  OffloadResponse offload(const OffloadRequest& request);
  // As in HartPort.
  OffloadTarget* direct_coprocessor(u32 instruction);
  std::vector<const OffloadTarget*> direct_coprocessors();

  // It precedes each b_transport, and returns the cycle that the core and the kernel are then at.
  std::function<u64()> synchronize;
  // A pointer from direct_coprocessor() may no longer be good.
  std::function<void()> on_change;

 private:
  struct Link {
    OffloadTarget* target = nullptr;  // A target on the socket need not show its own.
    bool may_call = false;
    bool is_vector_unit = false;
    int port = -1;
  };

  bool is_offered(const Link& link, u32 instruction) const;
  void refresh();
  void revoke(int port, sc_dt::uint64 start, sc_dt::uint64 end);
  OffloadResponse transport(int port, const OffloadRequest& request);

  Socket& socket_;
  Clock clock_;
  std::vector<Link> links_;
  bool has_vector_unit_ = false;
  bool is_stale_ = false;
};

}  // namespace pqvp::core
