#pragma once

#include <string>
#include <vector>

#include "models/devices/uart.hpp"

namespace pqvp::script {

// A script's end of a UART's line. It keeps what the firmware has sent until the script takes it.
class SerialPort {
 public:
  // Past this, the run stops for the script to take some.
  static constexpr std::size_t kMaxBytes = 16 << 20;

  // What a script waits for: any of the texts, or else a number of bytes.
  struct Wish {
    std::vector<std::string> texts;
    std::size_t count = kMaxBytes;
  };

  // `on_wish` is called for each byte that grants the wish.
  SerialPort(Uart& uart, std::function<void()> on_wish) : uart_(uart) {
    uart.transmit_to([this, on_wish = std::move(on_wish)](char byte) {
      received_ += byte;
      const auto has_come = [this](const std::string& text) { return received_.ends_with(text); };
      if (received_.size() >= wish_.count || std::ranges::any_of(wish_.texts, has_come)) on_wish();
    });
  }
  SerialPort(const SerialPort&) = delete;
  SerialPort& operator=(const SerialPort&) = delete;

  // Returns whether the bytes so far grant it.
  bool wait_for(Wish wish) {
    wish_ = std::move(wish);
    wish_.count = std::min(wish_.count, kMaxBytes);
    const auto is_there = [this](const std::string& text) {
      return received_.find(text) != std::string::npos;
    };
    return received_.size() >= wish_.count || std::ranges::any_of(wish_.texts, is_there);
  }

  void send(std::string_view bytes) { uart_.receive(bytes); }
  const std::string& received() const { return received_; }
  std::string take(std::size_t count) {
    std::string bytes = received_.substr(0, count);
    received_.erase(0, count);
    return bytes;
  }

 private:
  Uart& uart_;
  std::string received_;
  Wish wish_;
};

}  // namespace pqvp::script
