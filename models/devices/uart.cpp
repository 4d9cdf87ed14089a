#include "models/devices/uart.hpp"

#include <utility>

namespace pqvp {
namespace {

enum Register : u8 { kData, kIer, kIirFcr, kLcr, kMcr, kLsr, kMsr, kScratch };

constexpr u8 kIerReceived = 0x01;
constexpr u8 kIerTransmitterEmpty = 0x02;
constexpr u8 kIerLineStatus = 0x04;
constexpr u8 kIerModemStatus = 0x08;
constexpr u8 kIirModemStatus = 0x00;
constexpr u8 kIirNone = 0x01;
constexpr u8 kIirTransmitterEmpty = 0x02;
constexpr u8 kIirReceived = 0x04;
constexpr u8 kIirLineStatus = 0x06;
constexpr u8 kIirTimeout = 0x0c;
constexpr u8 kIirFifos = 0xc0;
constexpr u8 kFcrEnable = 0x01;
constexpr u8 kFcrClearReceiver = 0x02;
constexpr u8 kLcrDivisorLatch = 0x80;
constexpr u8 kMcrDtr = 0x01;
constexpr u8 kMcrRts = 0x02;
constexpr u8 kMcrOut1 = 0x04;
constexpr u8 kMcrOut2 = 0x08;
constexpr u8 kMcrLoopback = 0x10;
constexpr u8 kLsrDataReady = 0x01;
constexpr u8 kLsrOverrun = 0x02;
constexpr u8 kLsrTransmitterEmpty = 0x60;
constexpr u8 kMsrChanges = 0x0f;
constexpr u8 kMsrCts = 0x10;
constexpr u8 kMsrDsr = 0x20;
constexpr u8 kMsrRing = 0x40;
constexpr u8 kMsrCarrier = 0x80;
constexpr std::size_t kFifoBytes = 16;
constexpr u8 kTriggerLevels[] = {1, 4, 8, 14};

}  // namespace

Uart::Uart(const sc_core::sc_module_name& name, std::function<void(char)> transmit)
    : RegisterDevice(name, kSize, 1, 1), transmit_(std::move(transmit)) {}

void Uart::receive(std::string_view bytes) {
  line_.insert(line_.end(), bytes.begin(), bytes.end());
  update();
}

void Uart::end_input() {
  has_input_ended_ = true;
  update();
}

void Uart::reset() {
  looped_back_.clear();
  divisor_ = {12, 0};
  interrupt_enable_ = line_control_ = modem_control_ = scratch_ = 0;
  modem_status_ = modem_inputs();
  trigger_level_ = 1;
  fifo_enabled_ = has_overrun_ = transmitter_interrupt_ = false;
  update();
}

bool Uart::is_divisor(u32 offset) const {
  return offset < divisor_.size() && (line_control_ & kLcrDivisorLatch) != 0;
}

bool Uart::awaits_input() const {
  return (interrupt_enable_ & kIerReceived) != 0 && line_.empty() && !is_looping();
}

bool Uart::is_looping() const { return (modem_control_ & kMcrLoopback) != 0; }

std::size_t Uart::bytes_to_read() const {
  return looped_back_.size() + (is_looping() ? 0 : line_.size());
}

u8 Uart::modem_inputs() const {
  const auto wire = [this](u8 output, u8 input) {
    return (modem_control_ & output) != 0 ? input : 0;
  };
  if (is_looping()) {
    return static_cast<u8>(wire(kMcrRts, kMsrCts) | wire(kMcrDtr, kMsrDsr) |
                           wire(kMcrOut1, kMsrRing) | wire(kMcrOut2, kMsrCarrier));
  }
  const bool is_exhausted = has_input_ended_ && line_.empty();
  return static_cast<u8>(kMsrCts | kMsrDsr | kMsrCarrier |
                         (is_exhausted ? wire(kMcrOut1, kMsrRing) : 0));
}

u8 Uart::interrupt_identity() const {
  const auto is_on = [this](u8 source) { return (interrupt_enable_ & source) != 0; };
  if (is_on(kIerLineStatus) && has_overrun_) return kIirLineStatus;
  if (is_on(kIerReceived) && bytes_to_read() != 0) {
    return fifo_enabled_ && bytes_to_read() < trigger_level_ ? kIirTimeout : kIirReceived;
  }
  if (is_on(kIerTransmitterEmpty) && transmitter_interrupt_) return kIirTransmitterEmpty;
  if (is_on(kIerModemStatus) && (modem_status_ & kMsrChanges) != 0) return kIirModemStatus;
  return kIirNone;
}

u32 Uart::peek(u32 offset) const {
  if (is_divisor(offset)) return divisor_[offset];
  switch (offset) {
    case kData:
      return bytes_to_read() == 0 ? 0 : (looped_back_.empty() ? line_ : looped_back_).front();
    case kIer: return interrupt_enable_;
    case kIirFcr: return interrupt_identity() | (fifo_enabled_ ? kIirFifos : 0);
    case kLcr: return line_control_;
    case kMcr: return modem_control_;
    case kLsr:
      return kLsrTransmitterEmpty | (has_overrun_ ? kLsrOverrun : 0) |
             (bytes_to_read() != 0 ? kLsrDataReady : 0);
    case kMsr: return modem_status_;
    case kScratch: return scratch_;
    default: return 0;
  }
}

// This covers printing. A loop that polls for input is left to the bus, so that the host sees it.
bool Uart::is_quiet(Access access, u32 offset) const {
  if (is_watched_ || interrupt_enable_ != 0) return false;
  return access == Access::Write ? offset == kData && !is_output_watched_
                                 : offset == kLsr && has_just_sent_;
}

void Uart::after_read(u32 offset) {
  has_just_sent_ = false;
  if (bytes_to_read() == 0) ++empty_reads_;
  if (offset == kData && !is_divisor(offset) && bytes_to_read() != 0) {
    (looped_back_.empty() ? line_ : looped_back_).pop_front();
    ++bytes_moved_;
  }
  if (offset == kIirFcr && interrupt_identity() == kIirTransmitterEmpty) {
    transmitter_interrupt_ = false;
  }
  if (offset == kLsr) has_overrun_ = false;
  if (offset == kMsr) modem_status_ = modem_inputs();
  update();
}

void Uart::write(u32 offset, u32 value) {
  const auto byte = static_cast<u8>(value);
  if (is_divisor(offset)) {
    divisor_[offset] = byte;
    return;
  }
  switch (offset) {
    case kData: send(byte); break;
    case kIer:
      if ((byte & ~interrupt_enable_ & kIerTransmitterEmpty) != 0) transmitter_interrupt_ = true;
      interrupt_enable_ = byte & 0x0f;
      break;
    case kIirFcr: control_fifo(byte); break;
    case kLcr: line_control_ = byte; break;
    case kMcr: modem_control_ = byte & 0x1f; break;
    case kScratch: scratch_ = byte; break;
    default: break;
  }
  update();
}

void Uart::send(u8 byte) {
  ++bytes_moved_;
  has_just_sent_ = transmitter_interrupt_ = true;
  if (!is_looping()) return transmit_(static_cast<char>(byte));
  if (looped_back_.size() < (fifo_enabled_ ? kFifoBytes : 1)) return looped_back_.push_back(byte);
  // On an overrun a FIFO drops the new byte; without the FIFO, the new byte replaces the old.
  has_overrun_ = true;
  if (!fifo_enabled_) looped_back_.back() = byte;
}

void Uart::control_fifo(u8 control) {
  const bool enables = (control & kFcrEnable) != 0;
  if (std::exchange(fifo_enabled_, enables) != enables) {
    looped_back_.clear();
    transmitter_interrupt_ = true;
  }
  if (!enables) return;  // The other bits take effect only if the enable bit is written as 1.
  if ((control & kFcrClearReceiver) != 0) looped_back_.clear();
  trigger_level_ = kTriggerLevels[control >> 6];
}

void Uart::update() {
  // MSR's low four bits latch any change of an input; for the ring indicator, only a falling edge.
  const u8 inputs = modem_inputs();
  const int changed = (inputs ^ modem_status_) & ~(inputs & kMsrRing);
  modem_status_ = static_cast<u8>(inputs | (modem_status_ & kMsrChanges) | changed >> 4);
  interrupt.write(interrupt_identity() != kIirNone);
}

}  // namespace pqvp
