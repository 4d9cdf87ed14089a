#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <systemc>

#include "models/common/types.hpp"

namespace pqvp {

// The host's view of the platform's memory, by debug transport: no time, no side effects.
class GuestMemory final : public sc_core::sc_module {
 public:
  explicit GuestMemory(const sc_core::sc_module_name& name) : sc_module(name) {}

  tlm_utils::simple_initiator_socket<GuestMemory> socket{"socket"};

  // If set, it is called for each write.
  std::function<void(u32 address, u32 size)> on_write;

  // Firmware may name any length, so long transfers go in pieces of this size.
  static constexpr u32 kPieceBytes = 1 << 16;

  bool holds(u32 address, u32 size);
  // These fail unless all the bytes are there.
  std::optional<std::string> read(u32 address, u32 size);
  bool write(u32 address, std::string_view bytes);
  bool clear(AddressRange range);
  // Up to the terminating zero, or up to `limit` bytes if that comes first.
  std::optional<std::string> read_string(u32 address, u32 limit);

  template <class Value>
  std::optional<Value> load(u32 address) {
    Value value{};
    return transfer(tlm::TLM_READ_COMMAND, address, &value, sizeof value) ? std::optional(value)
                                                                          : std::nullopt;
  }
  template <class Value>
  bool store(u32 address, Value value) {
    return transfer(tlm::TLM_WRITE_COMMAND, address, &value, sizeof value);
  }

 private:
  bool transfer(tlm::tlm_command command, u32 address, void* data, u32 size);
};

}  // namespace pqvp
