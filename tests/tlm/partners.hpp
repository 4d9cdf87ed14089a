#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>
#include <tlm_utils/peq_with_get.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <deque>
#include <functional>
#include <vector>

#include "models/tlm/block_module.hpp"
#include "rtl-cosim/rtl.hpp"
#include "tests/support/catch.hpp"

// Legal TLM-2.0 partners, written against the standard and with none of pqvp's code. A process
// elaborates once, so a test builds all its systems side by side and then runs them together.
namespace pqvp::test {

inline sc_core::sc_time ns(double count) { return {count, sc_core::SC_NS}; }
inline constexpr std::array kImplementations = {Implementation::Model, Implementation::Rtl,
                                                Implementation::Lockstep};

enum class Timing { Annotates, Waits, FourPhases };
enum class Dmi { None, Whole, Pages };

struct Manners {
  double latency_ns = 0;
  Timing timing = Timing::Annotates;
  Dmi dmi = Dmi::None;
  bool has_debug = false;
  bool is_read_only = false;  // For DMI.
};

class Memory final : public sc_core::sc_module {
 public:
  static constexpr u32 kBytes = 0x8000;

  explicit Memory(const Manners& given,
                  const sc_core::sc_module_name& name = sc_core::sc_gen_unique_name("memory"))
      : sc_module(name), manners(given) {
    if (manners.timing == Timing::FourPhases) {
      socket.register_nb_transport_fw(this, &Memory::begin);
      sc_core::sc_spawn([this] { respond(); });
    } else {
      socket.register_b_transport(this, &Memory::transport);
    }
    socket.register_get_direct_mem_ptr(this, &Memory::grant);
    if (manners.has_debug) socket.register_transport_dbg(this, &Memory::debug);
  }

  u8* bytes() { return reinterpret_cast<u8*>(words.data()); }

  tlm_utils::simple_target_socket<Memory> socket{"socket"};
  Manners manners;
  std::vector<u32> words = std::vector<u32>(kBytes / 4);
  u64 fails_from = kBytes;
  u64 transports = 0;
  sc_core::sc_time first_request = sc_core::sc_max_time();

 private:
  unsigned debug(tlm::tlm_generic_payload& payload) {
    const u64 address = payload.get_address();
    if (address + payload.get_data_length() > fails_from) return 0;
    u8* const data = payload.get_data_ptr();
    std::memcpy(payload.is_read() ? data : bytes() + address,
                payload.is_read() ? bytes() + address : data, payload.get_data_length());
    return payload.get_data_length();
  }
  void move(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay) {
    ++transports;
    first_request = std::min(first_request, sc_core::sc_time_stamp() + delay);
    CHECK(payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE);
    payload.set_response_status(debug(payload) != 0 ? tlm::TLM_OK_RESPONSE
                                                    : tlm::TLM_ADDRESS_ERROR_RESPONSE);
    payload.set_dmi_allowed(manners.dmi != Dmi::None);
  }
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    move(payload, delay);
    delay += ns(manners.latency_ns);
    if (manners.timing == Timing::Waits) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
  }
  tlm::tlm_sync_enum begin(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                           sc_core::sc_time& delay) {
    if (phase == tlm::END_RESP) return tlm::TLM_COMPLETED;
    move(payload, delay);
    responses_.notify(payload, delay + ns(manners.latency_ns));
    phase = tlm::END_REQ;
    return tlm::TLM_UPDATED;
  }
  void respond() {
    for (;; wait(responses_.get_event())) {
      while (tlm::tlm_generic_payload* payload = responses_.get_next_transaction()) {
        tlm::tlm_phase phase = tlm::BEGIN_RESP;
        sc_core::sc_time delay;
        socket->nb_transport_bw(*payload, phase, delay);
      }
    }
  }
  bool grant(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
    const u64 size = manners.dmi == Dmi::Pages ? 0x1000 : kBytes;
    const u64 start = payload.get_address() / size * size;
    if (manners.dmi == Dmi::None || start >= kBytes) return false;
    dmi.set_dmi_ptr(bytes() + start);
    dmi.set_start_address(start);
    dmi.set_end_address(start + size - 1);
    manners.is_read_only ? dmi.allow_read() : dmi.allow_read_write();
    dmi.set_read_latency(ns(manners.latency_ns));
    dmi.set_write_latency(ns(manners.latency_ns));
    return true;
  }

  tlm_utils::peq_with_get<tlm::tlm_generic_payload> responses_{"responses"};
};

// A bus that serves one transaction at a time, and takes 10 ns to decode it.
struct ExclusiveBus : sc_core::sc_module {
  explicit ExclusiveBus(const sc_core::sc_module_name& name = sc_core::sc_gen_unique_name("bus"))
      : sc_module(name) {
    initiators.register_b_transport(this, &ExclusiveBus::transport);
  }
  void transport(int initiator, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const u64 ticket = tickets++;
    while (ticket != served) wait(freed);
    wait(std::exchange(delay, sc_core::SC_ZERO_TIME) + ns(10));
    targets[initiator]->b_transport(payload, delay);
    ++served;
    freed.notify();
  }

  // Each initiator reaches the target that was bound in the same place.
  tlm_utils::multi_passthrough_target_socket<ExclusiveBus> initiators{"initiators"};
  tlm_utils::multi_passthrough_initiator_socket<ExclusiveBus> targets{"targets"};
  u64 tickets = 0;
  u64 served = 0;
  sc_core::sc_event freed;
};

inline void fill_payload(tlm::tlm_generic_payload& payload, tlm::tlm_command command, u64 address,
                         std::span<u8> data, std::span<u8> enables = {}) {
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(data.data());
  payload.set_data_length(static_cast<unsigned>(data.size()));
  payload.set_streaming_width(static_cast<unsigned>(data.size()));
  payload.set_byte_enable_ptr(enables.data());
  payload.set_byte_enable_length(static_cast<unsigned>(enables.size()));
}

inline std::span<u8> bytes_of(u32& word) { return {reinterpret_cast<u8*>(&word), sizeof word}; }

// It runs `body` as its thread, makes a request every 10 ns, and may run ahead of the kernel.
class Initiator final : public sc_core::sc_module {
 public:
  explicit Initiator(const std::function<void()>& body,
                     const sc_core::sc_module_name& name = sc_core::sc_gen_unique_name("initiator"))
      : sc_module(name) {
    sc_core::sc_spawn([this, body] {
      body();
      has_ended = true;
    });
  }

  // These return the status, or the word.
  tlm::tlm_response_status send(tlm::tlm_generic_payload& payload) {
    socket->b_transport(payload, ahead);
    ahead += ns(10);
    if (!is_decoupled) wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
    return payload.get_response_status();
  }
  tlm::tlm_response_status access(tlm::tlm_command command, u64 address, std::span<u8> data,
                                  std::span<u8> enables = {}) {
    tlm::tlm_generic_payload payload;
    fill_payload(payload, command, address, data, enables);
    return send(payload);
  }
  u32 read(u64 address) {
    u32 word = 0;
    CHECK(access(tlm::TLM_READ_COMMAND, address, bytes_of(word)) == tlm::TLM_OK_RESPONSE);
    return word;
  }
  void write(u64 address, u32 word) {
    CHECK(access(tlm::TLM_WRITE_COMMAND, address, bytes_of(word)) == tlm::TLM_OK_RESPONSE);
  }
  sc_core::sc_time now() const { return sc_core::sc_time_stamp() + ahead; }

  tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};
  sc_core::sc_time ahead;
  bool is_decoupled = false;
  bool has_ended = false;
};

inline u64 counter_of(const Block& block, std::string_view name) {
  const Counters counters = block.counters();
  return counters.at(std::ranges::find(counters, name, &Counter::name) - counters.begin()).value;
}

}  // namespace pqvp::test
