// The base protocol's attributes and phases, at each kind of target socket that pqvp has.
#include "models/devices/clint.hpp"
#include "models/devices/ram.hpp"
#include "models/tlm/bus.hpp"
#include "models/verification/dice.hpp"
#include "tests/tlm/partners.hpp"

namespace pqvp::test {
namespace {

// Random payloads, beside a copy that follows the standard's formulas byte by byte.
void check_attributes(Initiator& cpu, u64 base) {
  Dice dice(11);
  std::array<u8, 64> copy{};
  for (int step = 0; step < 300; ++step) {
    std::vector<u8> data(dice.between(1, 20));
    std::vector<u8> enables(dice.below(3) * dice.below(12));
    for (u8& byte : data) byte = static_cast<u8>(dice.word());
    for (u8& enable : enables) enable = dice.one_in(3) ? TLM_BYTE_DISABLED : TLM_BYTE_ENABLED;
    const u32 offset = dice.below(40);
    const u32 width = dice.between(1, 24);
    const auto command =
        dice.pick({tlm::TLM_READ_COMMAND, tlm::TLM_WRITE_COMMAND, tlm::TLM_IGNORE_COMMAND});

    std::vector<u8> expected = data;
    for (u32 i = 0; i < data.size(); ++i) {
      if (!enables.empty() && enables[i % enables.size()] == TLM_BYTE_DISABLED) continue;
      if (command == tlm::TLM_READ_COMMAND) expected[i] = copy[offset + i % width];
      if (command == tlm::TLM_WRITE_COMMAND) copy[offset + i % width] = data[i];
    }
    tlm::tlm_generic_payload payload;
    fill_payload(payload, command, base + offset, data, enables);
    payload.set_streaming_width(width);
    CAPTURE(base, step);
    REQUIRE(cpu.send(payload) == tlm::TLM_OK_RESPONSE);
    REQUIRE(data == expected);
  }
}

TEST_CASE("Memories and blocks take byte enables and streaming") {
  Bus bus("bus");
  Ram ram("ram", 64);
  std::deque<BlockModule> modules;
  bus.map(0, 64, ram.socket);
  for (const Implementation implementation : kImplementations) {
    modules.emplace_back(sc_core::sc_gen_unique_name("csram"), make_block("csram", implementation));
    bus.map(0x1000 * modules.size(), 64, modules.back().socket);
  }
  Initiator cpu([&] {
    for (u64 i = 0; i <= modules.size(); ++i) check_attributes(cpu, 0x1000 * i);
  });
  cpu.socket.bind(bus.initiators);
  sc_core::sc_start();
  CHECK(cpu.has_ended);
}

TEST_CASE("A device takes the byte enables that its registers can, and refuses the rest") {
  constexpr u64 kMtimecmp = 0x4000;
  Clint clint("clint");
  Initiator cpu([&] {
    std::array<u8, 8> data = {1, 2, 3, 4, 5, 6, 7, 8};
    std::array<u8, 8> upper_word = {0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff};
    CHECK(cpu.access(tlm::TLM_WRITE_COMMAND, kMtimecmp, data, upper_word) == tlm::TLM_OK_RESPONSE);
    CHECK(cpu.read(kMtimecmp) == ~0U);
    CHECK(cpu.read(kMtimecmp + 4) == 0x08070605);
    std::array<u8, 2> every_other = {0xff, 0};
    CHECK(cpu.access(tlm::TLM_WRITE_COMMAND, kMtimecmp, data, every_other) ==
          tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  });
  cpu.socket.bind(clint.socket);
  sc_core::sc_start(ns(1000));
  CHECK(cpu.has_ended);
}

// It sends the next request as soon as the protocol allows, and is slow to end each response.
struct Pipelined : sc_core::sc_module {
  Pipelined(const sc_core::sc_module_name& name, u64 base) : sc_module(name) {
    socket.register_nb_transport_bw(this, &Pipelined::respond);
    sc_core::sc_spawn([this, base] {
      for (u32 i = 0; i < payloads.size(); ++i) {
        fill_payload(payloads[i], i % 2 == 0 ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, base,
                     bytes_of(words[i]));
        tlm::tlm_phase phase = tlm::BEGIN_REQ;
        sc_core::sc_time delay;
        if (socket->nb_transport_fw(payloads[i], phase, delay) == tlm::TLM_COMPLETED) continue;
        wait(responded);
      }
    });
  }

  tlm::tlm_sync_enum respond(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                             sc_core::sc_time& delay) {
    CHECK(phase == tlm::BEGIN_RESP);
    CHECK(!std::exchange(is_responding, true));
    responded.notify(delay);
    sc_core::sc_spawn([this, &payload, delay] {
      wait(delay + ns(50));
      is_responding = false;
      tlm::tlm_phase end = tlm::END_RESP;
      sc_core::sc_time none;
      socket->nb_transport_fw(payload, end, none);
    });
    return tlm::TLM_ACCEPTED;
  }

  tlm_utils::simple_initiator_socket<Pipelined> socket{"socket"};
  std::array<tlm::tlm_generic_payload, 4> payloads;
  std::array<u32, 4> words = {7, 0, 9, 0};
  sc_core::sc_event responded;
  bool is_responding = false;
};

TEST_CASE("The bus serves non-blocking initiators, in order and one response at a time") {
  Bus bus("bus");
  Ram ram("ram", 64);
  Memory slow({20, Timing::Waits});
  BlockModule csram("csram", make_model("csram"));
  bus.map(0, 64, ram.socket);
  bus.map(0x1000, 64, slow.socket);
  bus.map(0x2000, 64, csram.socket);
  std::deque<Pipelined> initiators;
  for (const u64 base : {0x0, 0x1000, 0x1004, 0x2000, 0x3000}) {
    initiators.emplace_back(sc_core::sc_gen_unique_name("pipelined"), base)
        .socket.bind(bus.initiators);
  }
  sc_core::sc_start();
  for (const Pipelined& initiator : initiators) {
    const bool is_mapped = &initiator != &initiators.back();
    for (const tlm::tlm_generic_payload& payload : initiator.payloads) {
      CHECK(payload.get_response_status() ==
            (is_mapped ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE));
    }
    if (is_mapped) CHECK(initiator.words == std::array{7U, 7U, 9U, 9U});
  }
}

}  // namespace
}  // namespace pqvp::test
