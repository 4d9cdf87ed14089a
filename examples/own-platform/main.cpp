// A small system: pqvp's core and TYRCA, and a memory that knows only TLM-2.0. The program squares
// each word of a table as a binary polynomial, and keeps the low half.
//
//   own-platform [model | rtl | lockstep]
#include <pqvp/encodings/tyrca.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <cstring>
#include <iostream>
#include <map>
#include <systemc>
#include <vector>

#include "models/core/core.hpp"
#include "models/tlm/block_module.hpp"
#include "rtl-cosim/rtl.hpp"

namespace {

constexpr std::uint32_t kCode = 0x1000;
constexpr std::uint32_t kTable = 0x2000;
constexpr std::uint32_t kTableWords = 1024;
constexpr std::uint32_t kMemoryBytes = kTable + 4 * kTableWords;

// Written out, so that the example needs no cross compiler. A real platform would load an ELF file.
constexpr std::uint32_t kProgram[] = {
    0x00002537,                 //     lui   a0, 0x2          the table
    0x000035b7,                 //     lui   a1, 0x3          its end
    0x00052603,                 // 1:  lw    a2, 0(a0)
    0x00c60600 | TYRCA_OPCODE,  //     tyrca.ring.low a2, a2, a2
    0x00c52023,                 //     sw    a2, 0(a0)
    0x00450513,                 //     addi  a0, a0, 4
    0xfeb518e3,                 //     bne   a0, a1, 1b
    0x10500073,                 //     wfi                    with no interrupt enabled, the end
};

// Code and data. It grants DMI, without which the core would work too, but slowly.
class Memory : public sc_core::sc_module {
 public:
  explicit Memory(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &Memory::transport);
    socket.register_get_direct_mem_ptr(this, &Memory::grant);
  }

  tlm_utils::simple_target_socket<Memory> socket{"socket"};
  std::vector<std::uint32_t> words = std::vector<std::uint32_t>(kMemoryBytes / 4);

 private:
  unsigned char* bytes() { return reinterpret_cast<unsigned char*>(words.data()); }

  // The core sends no byte enables and does not stream.
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
    if (payload.get_address() + payload.get_data_length() > kMemoryBytes) {
      return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    unsigned char* const place = bytes() + payload.get_address();
    if (payload.is_read()) std::memcpy(payload.get_data_ptr(), place, payload.get_data_length());
    if (payload.is_write()) std::memcpy(place, payload.get_data_ptr(), payload.get_data_length());
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  bool grant(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
    dmi.set_dmi_ptr(bytes());
    dmi.set_start_address(0);
    dmi.set_end_address(kMemoryBytes - 1);
    dmi.allow_read_write();
    return true;
  }
};

// Squaring a binary polynomial puts a zero after each of its bits.
std::uint32_t low_half_of_square(std::uint32_t word) {
  std::uint32_t square = 0;
  for (int bit = 0; bit < 16; ++bit) square |= (word >> bit & 1) << 2 * bit;
  return square;
}

}  // namespace

int sc_main(int argc, char* argv[]) {
  using enum pqvp::Implementation;
  const std::map<std::string, pqvp::Implementation> choices = {
      {"model", Model}, {"rtl", Rtl}, {"lockstep", Lockstep}};
  const auto choice = choices.find(argc > 1 ? argv[1] : "model");
  if (choice == choices.end()) {
    std::cerr << "usage: own-platform [model | rtl | lockstep]\n";
    return 2;
  }

  pqvp::core::Core core("core", {.reset_pc = kCode});
  pqvp::CoreRtl core_rtl("core_rtl", core, choice->second, pqvp::bundled_plugin("core"));
  pqvp::BlockModule tyrca("tyrca", pqvp::make_block("tyrca", choice->second));
  Memory memory("memory");
  core.socket.bind(memory.socket);
  core.offload_socket.bind(tyrca.offload);

  std::memcpy(&memory.words[kCode / 4], kProgram, sizeof kProgram);
  for (std::uint32_t i = 0; i < kTableWords; ++i) memory.words[kTable / 4 + i] = i * 0x9e3779b1;

  sc_core::sc_start();

  const pqvp::core::Halt& halt = *core.hart().halted();
  if (halt.reason != pqvp::core::Halt::Reason::EndlessWait) {
    std::cerr << "The program has not reached its end. " << halt.detail << '\n';
    return 1;
  }
  tyrca.block().finish();
  core_rtl.finish();
  for (std::uint32_t i = 0; i < kTableWords; ++i) {
    if (memory.words[kTable / 4 + i] == low_half_of_square(i * 0x9e3779b1)) continue;
    std::cerr << "Word " << i << " is wrong.\n";
    return 1;
  }
  const pqvp::core::Totals& totals = core.hart().state().totals;
  std::cout << "Squared " << kTableWords << " words in " << totals.cycles - totals.sleep_cycles
            << " cycles; lockstep compared " << core_rtl.compared() << " instructions and "
            << tyrca.block().compared() << " offloads.\n";
  return 0;
}
