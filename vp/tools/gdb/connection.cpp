#include "vp/tools/gdb/connection.hpp"

#include <utility>

#include "vp/cli/signals.hpp"

namespace pqvp::gdb {
namespace {

// gdb waits for each answer, so a client that queues more packets is not gdb, and is dropped.
constexpr std::size_t kMaxQueuedPackets = 4096;

}  // namespace

bool Connection::accept(bool waits) {
  do {
    if (control::has_input(listener_.descriptor(), waits)) {
      client_ = control::Socket(listener_.accept());
    }
  } while (waits && !is_open() && !stop_requested());
  reader_ = {};
  packets_.clear();
  last_sent_.clear();
  acknowledges_ = true;
  is_interrupted_ = false;
  return is_open();
}

std::optional<std::string> Connection::receive(bool waits) {
  if (!waits && packets_.empty()) read(false);
  while (waits && is_open() && packets_.empty()) read(true);
  if (!is_open() || packets_.empty()) return std::nullopt;
  std::string packet = std::move(packets_.front());
  packets_.pop_front();
  return packet;
}

void Connection::send(std::string_view packet) {
  last_sent_ = frame(packet);
  client_.write(last_sent_);
}

void Connection::print(std::string_view text) {
  constexpr std::size_t kPiece = 256;
  for (std::size_t at = 0; at < text.size(); at += kPiece) {
    send("O" + to_hex(text.substr(at, kPiece)));
  }
}

void Connection::read(bool waits) {
  // A second client is turned away, unless the first turns out to have left just before it came.
  const bool has_rival = control::has_input(listener_.descriptor(), false);
  const std::string bytes = client_.read(waits);
  if (has_rival && bytes.empty() && is_open()) listener_.accept();
  if (packets_.size() > kMaxQueuedPackets) return close();
  for (const char byte : bytes) {
    using enum PacketReader::Event;
    const PacketReader::Event event = reader_.feed(byte);
    is_interrupted_ |= event == Interrupt;
    if (event == Packet) packets_.push_back(reader_.packet());
    if (!acknowledges_) continue;
    if (event == Packet || event == BadPacket) client_.write(event == Packet ? "+" : "-");
    if (event == Resend) client_.write(last_sent_);
  }
}

}  // namespace pqvp::gdb
