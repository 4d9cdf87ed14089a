// Mckeycutter's model between an initiator and a memory that know only TLM-2.0. The initiator has
// it sort words by DMA, waits for its interrupt, and checks the result.
#include <pqvp/encodings/mckeycutter.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <random>
#include <systemc>
#include <vector>

#include "models/common/block.hpp"
#include "models/devices/worker_front.hpp"

namespace {

constexpr std::uint32_t kMemoryBase = 0x10000;
constexpr std::uint32_t kWordBits = 10;
constexpr std::uint32_t kWords = 1 << kWordBits;

sc_core::sc_time clock_period() { return {10, sc_core::SC_NS}; }

class Memory : public sc_core::sc_module {
 public:
  explicit Memory(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &Memory::transport);
  }

  tlm_utils::simple_target_socket<Memory> socket{"socket"};
  std::vector<std::uint32_t> words = std::vector<std::uint32_t>(kWords);

 private:
  // The block gives whole addresses, and stays within the range that its front was told.
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    auto* place = reinterpret_cast<unsigned char*>(words.data());
    place += payload.get_address() - kMemoryBase;
    if (payload.is_read()) std::memcpy(payload.get_data_ptr(), place, payload.get_data_length());
    if (payload.is_write()) std::memcpy(place, payload.get_data_ptr(), payload.get_data_length());
    delay += 2 * clock_period();
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
};

class Driver : public sc_core::sc_module {
 public:
  explicit Driver(const sc_core::sc_module_name& name) : sc_module(name) {
    sc_core::sc_spawn([this] { sort_in_place(); });
  }

  tlm_utils::simple_initiator_socket<Driver> socket{"socket"};
  sc_core::sc_in<bool> interrupt{"interrupt"};
  std::uint32_t status = 0;

 private:
  void sort_in_place() {
    access(tlm::TLM_WRITE_COMMAND, MCKEYCUTTER_REG_SOURCE, kMemoryBase);
    access(tlm::TLM_WRITE_COMMAND, MCKEYCUTTER_REG_DESTINATION, kMemoryBase);
    access(tlm::TLM_WRITE_COMMAND, MCKEYCUTTER_REG_COUNT, kWords);
    access(tlm::TLM_WRITE_COMMAND, MCKEYCUTTER_REG_RUN_BITS, kWordBits);
    access(tlm::TLM_WRITE_COMMAND, MCKEYCUTTER_REG_ENABLE, 1);
    access(tlm::TLM_WRITE_COMMAND, MCKEYCUTTER_REG_COMMAND, MCKEYCUTTER_COMMAND_SORT);
    while (!interrupt.read()) wait(interrupt.posedge_event());
    status = access(tlm::TLM_READ_COMMAND, MCKEYCUTTER_REG_STATUS, 0);
  }

  // The front takes offsets, as a bus would pass them on, and at most one access a cycle.
  std::uint32_t access(tlm::tlm_command command, std::uint32_t offset, std::uint32_t word) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(offset);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(sizeof word);
    payload.set_streaming_width(sizeof word);
    sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
    socket->b_transport(payload, delay);
    if (payload.is_response_error()) SC_REPORT_ERROR(name(), payload.get_response_string().c_str());
    wait(delay + clock_period());
    return word;
  }
};

}  // namespace

int sc_main(int /*argc*/, char* /*argv*/[]) {
  const pqvp::BlockType& type = *pqvp::find_block_type("mckeycutter");
  const std::unique_ptr<pqvp::Block> block = type.make_model(pqvp::default_settings(type.settings));
  pqvp::WorkerFront front("mckeycutter", *block, type.addresses, {kMemoryBase, kWords * 4},
                          clock_period());
  Driver driver("driver");
  Memory memory("memory");
  driver.socket.bind(front.registers.socket);
  driver.interrupt.bind(front.interrupt);
  front.memory.bind(memory.socket);

  std::ranges::generate(memory.words, std::mt19937());
  std::vector<std::uint32_t> expected = memory.words;
  std::ranges::sort(expected);

  sc_core::sc_start();

  if (driver.status != MCKEYCUTTER_STATUS_DONE || memory.words != expected) {
    std::cerr << "The sort failed, with status " << driver.status << ".\n";
    return 1;
  }
  std::cout << "Sorted " << kWords << " words in " << sc_core::sc_time_stamp() / clock_period()
            << " cycles.\n";
  return 0;
}
