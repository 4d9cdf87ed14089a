#include "vp/tools/gdb/packets.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <span>

namespace pqvp::gdb {
namespace {

constexpr char kInterrupt = 0x03;
constexpr char kEscape = '}';
constexpr char kEscapeMask = 0x20;

}  // namespace

PacketReader::Event PacketReader::feed(char byte) {
  if (byte == '$') {  // This starts a packet even within another, which was then cut short.
    *this = {};
    state_ = State::Body;
  } else if (state_ == State::Between) {
    if (byte == kInterrupt) return Event::Interrupt;
    if (byte == '-') return Event::Resend;
  } else if (state_ == State::Checksum) {
    checksum_ += byte;
    if (checksum_.size() < 2) return Event::None;
    state_ = State::Between;
    const bool is_good =
        !is_too_long_ && from_hex(checksum_) == std::string(1, static_cast<char>(sum_));
    return is_good ? Event::Packet : Event::BadPacket;
  } else if (byte == '#') {
    state_ = State::Checksum;
  } else {
    sum_ += static_cast<u8>(byte);
    const bool is_escaped = state_ == State::Escaped;
    state_ = !is_escaped && byte == kEscape ? State::Escaped : State::Body;
    is_too_long_ = packet_.size() == kMaxPacketBytes;
    if (state_ == State::Body && !is_too_long_) {
      packet_ += is_escaped ? static_cast<char>(byte ^ kEscapeMask) : byte;
    }
  }
  return Event::None;
}

std::string frame(std::string_view packet) {
  std::string body;
  for (const char byte : packet) {
    const bool is_special = byte == '$' || byte == '#' || byte == '*' || byte == kEscape;
    if (is_special) body += kEscape;
    body += is_special ? static_cast<char>(byte ^ kEscapeMask) : byte;
  }
  u8 sum = 0;
  for (const char byte : body) sum += static_cast<u8>(byte);
  return fmt::format("${}#{:02x}", body, sum);
}

std::string to_hex(std::string_view bytes) {
  const std::span numbers(reinterpret_cast<const u8*>(bytes.data()), bytes.size());
  return fmt::format("{:02x}", fmt::join(numbers, ""));
}

std::optional<std::string> from_hex(std::string_view hex) {
  std::string bytes;
  for (; hex.size() >= 2; hex.remove_prefix(2)) {
    std::string_view digits = hex.substr(0, 2);
    const std::optional<u32> byte = take_number(digits);
    if (!byte || !digits.empty()) return std::nullopt;
    bytes += static_cast<char>(*byte);
  }
  return hex.empty() ? std::optional(bytes) : std::nullopt;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<u32> take_number(std::string_view& text, char separator) {
  u32 number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, 16);
  text.remove_prefix(end - text.data());
  if (error != std::errc() || (separator != 0 && !text.starts_with(separator))) return std::nullopt;
  if (separator != 0) text.remove_prefix(1);
  return number;
}

}  // namespace pqvp::gdb
