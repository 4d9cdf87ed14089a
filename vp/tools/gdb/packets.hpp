#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "models/common/types.hpp"

// The text of gdb's remote serial protocol.
namespace pqvp::gdb {

inline constexpr std::size_t kMaxPacketBytes = 0x4000;

// Finds the packets in a stream of bytes, whatever lies between them.
class PacketReader {
 public:
  enum class Event { None, Packet, BadPacket, Interrupt, Resend };

  Event feed(char byte);
  // The last packet that was found, without its escapes.
  const std::string& packet() const { return packet_; }

 private:
  enum class State { Between, Body, Escaped, Checksum };

  State state_ = State::Between;
  std::string packet_;
  std::string checksum_;
  u8 sum_ = 0;
  bool is_too_long_ = false;
};

std::string frame(std::string_view packet);

std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view hex);

inline std::string verdict(bool succeeded) { return succeeded ? "OK" : "E01"; }

// Takes `prefix` off the front of `text`, if it is there.
bool take_prefix(std::string_view& text, std::string_view prefix);
// Takes a hexadecimal number off the front of `text`, and then `separator` unless that is 0.
std::optional<u32> take_number(std::string_view& text, char separator = 0);

}  // namespace pqvp::gdb
