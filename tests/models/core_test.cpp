#include "models/core/core.hpp"

#include <tlm_utils/simple_target_socket.h>

#include "models/devices/interrupt_line.hpp"
#include "models/tlm/bus.hpp"
#include "tests/models/bench.hpp"

namespace pqvp {
namespace {

// Someone else's memory: it has wait states, and grants DMI only while `direct` is set.
struct SlowMemory : sc_core::sc_module {
  explicit SlowMemory(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &SlowMemory::transport);
    socket.register_transport_dbg(this, &SlowMemory::debug_transport);
    socket.register_get_direct_mem_ptr(this, &SlowMemory::grant_access);
  }

  u8* bytes() { return reinterpret_cast<u8*>(words.data()); }
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    debug_transport(payload);
    delay += sc_core::sc_time(20, sc_core::SC_NS);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
  unsigned debug_transport(tlm::tlm_generic_payload& payload) {
    u8* const place = bytes() + payload.get_address();
    u8* const data = payload.get_data_ptr();
    std::copy_n(payload.is_read() ? place : data, payload.get_data_length(),
                payload.is_read() ? data : place);
    return payload.get_data_length();
  }
  bool grant_access(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& grant) {
    grant.set_dmi_ptr(bytes());
    grant.set_end_address(sizeof words - 1);
    grant.allow_read_write();
    return direct;
  }

  tlm_utils::simple_target_socket<SlowMemory> socket{"socket"};
  // lui a0, 0x80000; 1: addi a1, a1, 1; sw a1, 64(a0); j 1b
  std::array<u32, 32> words = {0x80000537, 0x00158593, 0x04b52023, 0xff9ff06f};
  bool direct = true;
};

}  // namespace

TEST_CASE("the core lets go of a revoked DMI pointer and then pays the target's wait states") {
  core::Core core("core", {.max_cycles = 1 + 4 * 1000 + 6 * 500});
  Bus bus("bus");
  SlowMemory memory("memory");
  InterruptLine quiet("quiet");
  core.socket.bind(bus.initiators);
  bus.map(0x80000000, sizeof memory.words, memory.socket);
  for (auto* port : {&core.software_interrupt, &core.timer_interrupt, &core.external_interrupt}) {
    port->bind(quiet);
  }
  core.on_halt = sc_core::sc_pause;

  sc_core::sc_spawn([&] {
    sc_core::wait(10 * (1 + 4 * 1000), sc_core::SC_NS);
    CHECK(memory.words[16] == 1000);  // The core has not run past this event.
    memory.direct = false;
    memory.socket->invalidate_direct_mem_ptr(0, ~0U);
  });
  sc_core::sc_start();
  CHECK(memory.words[16] == 1500);
}

}  // namespace pqvp
