#include "models/tlm/bus.hpp"

#include "models/devices/ram.hpp"
#include "tests/models/bench.hpp"

namespace pqvp {

TEST_CASE("the bus keeps transfers, debug accesses and DMI grants inside each window") {
  test::Bench bench("bench");
  Bus bus("bus");
  Ram large("large", 0x1000);
  Ram small("small", 0x100);
  bench.socket.bind(bus.initiators);
  bus.map(0x4000, 0x100, large.socket);
  CHECK_THROWS_AS(bus.map(0x40ff, 0x100, small.socket), std::invalid_argument);
  bus.map(0x4100, 0x100, small.socket);

  std::pair<u64, u64> revoked;
  struct Listener : sc_core::sc_module {
    Listener(const sc_core::sc_module_name& name, std::pair<u64, u64>& into)
        : sc_module(name), range(into) {
      socket.register_invalidate_direct_mem_ptr(this, &Listener::revoke);
    }
    void revoke(sc_dt::uint64 start, sc_dt::uint64 end) { range = {start, end}; }
    tlm_utils::simple_initiator_socket<Listener> socket{"socket"};
    std::pair<u64, u64>& range;
  } listener("listener", revoked);
  listener.socket.bind(bus.initiators);

  bench.run([&] {
    bench.write(0x40fc, 0x11223344);
    bench.write(0x4100, 0x55667788);
    CHECK(bench.read(0x40fd, 2) == 0x2233);
    u32 value = 0;
    CHECK(bench.access(tlm::TLM_READ_COMMAND, 0x40fe, value, 4) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(bench.access(tlm::TLM_READ_COMMAND, 0x3fff, value, 1) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(bench.peek(0x40fe, value) == 2);
    CHECK(value == 0x1122);
    CHECK(bench.peek(0x5000, value) == 0);

    tlm::tlm_generic_payload request;
    tlm::tlm_dmi grant;
    prepare_payload(request, tlm::TLM_READ_COMMAND, 0x4010, nullptr, 0);
    CHECK(bench.socket->get_direct_mem_ptr(request, grant));
    CHECK(grant.get_start_address() == 0x4000);
    CHECK(grant.get_end_address() == 0x40ff);
    CHECK(grant.get_dmi_ptr()[0xfc] == 0x44);

    large.socket->invalidate_direct_mem_ptr(0x10, 0xfff);
    CHECK(revoked == std::pair<u64, u64>(0x4010, 0x40ff));
  });
}

}  // namespace pqvp
