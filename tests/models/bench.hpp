#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <functional>
#include <systemc>

#include "models/tlm/payload.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {

// An initiator that reaches a model through its socket, as firmware would.
class Bench final : public sc_core::sc_module {
 public:
  explicit Bench(const sc_core::sc_module_name& name) : sc_module(name) {}

  tlm_utils::simple_initiator_socket<Bench> socket{"socket"};

  // Runs the simulation, with `body` as a thread of it.
  void run(const std::function<void()>& body) {
    bool finished = false;
    sc_core::sc_spawn([&] {
      body();
      finished = true;
    });
    sc_core::sc_start();
    REQUIRE(finished);
  }

  tlm::tlm_response_status access(tlm::tlm_command command, u64 address, u32& value, u32 size) {
    tlm::tlm_generic_payload payload;
    sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
    prepare_payload(payload, command, address, &value, size);
    socket->b_transport(payload, delay);
    for (int delta = 0; delta < 4; ++delta) sc_core::wait(sc_core::SC_ZERO_TIME);
    return payload.get_response_status();
  }

  u32 read(u64 address, u32 size = 4) {
    u32 value = 0;
    CHECK(access(tlm::TLM_READ_COMMAND, address, value, size) == tlm::TLM_OK_RESPONSE);
    return value;
  }

  void write(u64 address, u32 value, u32 size = 4) {
    CHECK(access(tlm::TLM_WRITE_COMMAND, address, value, size) == tlm::TLM_OK_RESPONSE);
  }

  // Returns how many bytes were there.
  unsigned peek(u64 address, u32& value, u32 size = 4) {
    tlm::tlm_generic_payload payload;
    prepare_payload(payload, tlm::TLM_READ_COMMAND, address, &value, size);
    return socket->transport_dbg(payload);
  }
};

}  // namespace pqvp::test
