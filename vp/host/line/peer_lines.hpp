#pragma once

#include <chrono>

#include "vp/host/line/line.hpp"
#include "vp/host/line/raw_terminal.hpp"
#include "vp/host/loopback.hpp"

namespace pqvp {

// A line to one peer, over a descriptor that does not block. Output waits until the peer has come.
// Once it has hung up, the input has ended and output is dropped.
class PeerLine : public Line {
 public:
  void send(char byte) override;
  void transmit() override;
  std::size_t unsent() const override { return pending_.size() - sent_; }
  bool has_delivered() override;
  std::string receive() override;
  bool has_input_ended() const override { return has_input_ended_; }
  pollfd awaited() const override;

 protected:
  // Looks for the peer, and returns true once `descriptor_` leads to it.
  virtual bool find_peer() { return true; }
  // Whether bytes that were written would be lost if the descriptor were closed now.
  virtual bool has_bytes_in_transit() { return false; }

  Descriptor descriptor_;
  bool has_peer_ = false;

 private:
  bool is_connected();

  std::string pending_;
  std::size_t sent_ = 0;
  bool has_input_ended_ = false;
  bool has_hung_up_ = false;
};

// These constructors throw InputError.

class TcpLine final : public PeerLine {
 public:
  enum class Role { Listens, Connects };

  TcpLine(Role role, u16 port);
  ~TcpLine() override;

  std::string address() const override { return listener_ ? listener_->address() : ""; }

 private:
  bool find_peer() override;
  bool has_bytes_in_transit() override;

  std::optional<LoopbackListener> listener_;
};

// A new pseudo-terminal, whose other end the peer opens.
class PtyLine final : public PeerLine {
 public:
  PtyLine();

  std::string address() const override { return path_; }

 private:
  bool find_peer() override;
  bool has_bytes_in_transit() override;
  Descriptor open_other_end() const;

  std::string path_;
  std::optional<std::chrono::steady_clock::time_point> opened_at_;
  int times_found_empty_ = 0;
};

// A terminal that exists already: a serial port, or the pseudo-terminal of another run.
class TerminalLine final : public PeerLine {
 public:
  explicit TerminalLine(Descriptor terminal);

 private:
  bool has_bytes_in_transit() override;

  RawTerminal raw_;
};

}  // namespace pqvp
