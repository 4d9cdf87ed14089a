#pragma once

#include <string>
#include <utility>
#include <vector>

#include "models/devices/uart.hpp"

namespace pqvp::script {

// A script's end of a UART's line. It keeps what the firmware has sent until the script takes it.
class SerialPort {
 public:
  // What a script waits for: any of the texts, or else a number of bytes.
  struct Wish {
    std::vector<std::string> texts;
    std::size_t count = std::string::npos;
  };

  // `stop` is called for each byte that grants the wish, or else fills the port.
  SerialPort(Uart& uart, std::function<void(bool is_granted)> stop) : uart_(uart) {
    uart.transmit_to([this, stop = std::move(stop)](char byte) {
      received_ += byte;
      const auto has_come = [this](const std::string& text) { return received_.ends_with(text); };
      const bool is_granted =
          received_.size() >= wish_.count || std::ranges::any_of(wish_.texts, has_come);
      if (is_granted || is_full()) stop(is_granted);
      choose_watch();
    });
  }
  SerialPort(const SerialPort&) = delete;
  SerialPort& operator=(const SerialPort&) = delete;

  // Returns whether the bytes so far grant it.
  bool wait_for(Wish wish) {
    wish_ = std::move(wish);
    choose_watch();
    const auto is_there = [this](const std::string& text) {
      return received_.find(text) != std::string::npos;
    };
    return received_.size() >= wish_.count || std::ranges::any_of(wish_.texts, is_there);
  }

  void send(std::string_view bytes) { uart_.receive(bytes); }
  const std::string& received() const { return received_; }
  // The run cannot go on until the script has taken some.
  bool is_full() const { return received_.size() >= kMaxBytes; }
  // How often the firmware has found no input since the last call, or 0 if a byte has moved.
  u64 take_idle_polls() {
    const u64 polls = uart_.empty_reads() - std::exchange(empty_reads_, uart_.empty_reads());
    return std::exchange(bytes_moved_, uart_.bytes_moved()) == uart_.bytes_moved() ? polls : 0;
  }
  std::string take(std::size_t count) {
    std::string bytes = received_.substr(0, count);
    received_.erase(0, count);
    return bytes;
  }

 private:
  static constexpr std::size_t kMaxBytes = 16 << 20;

  // Printing is slower while it is watched, but only then does the core stop right after a byte.
  void choose_watch() {
    const bool has_wish = !wish_.texts.empty() || wish_.count != std::string::npos;
    uart_.watch_output(has_wish || received_.size() + 1 >= kMaxBytes);
  }

  Uart& uart_;
  std::string received_;
  Wish wish_;
  u64 empty_reads_ = 0;
  u64 bytes_moved_ = 0;
};

}  // namespace pqvp::script
