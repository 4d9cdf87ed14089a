#include "models/devices/uart.hpp"

#include <utility>

namespace pqvp {
namespace {

enum Register : u8 { kData, kIer, kIirFcr, kLcr, kMcr, kLsr, kMsr, kScratch };

constexpr u8 kIerReceived = 0x01;
constexpr u8 kIerTransmitterEmpty = 0x02;
constexpr u8 kIirNone = 0x01;
constexpr u8 kIirTransmitterEmpty = 0x02;
constexpr u8 kIirReceived = 0x04;
constexpr u8 kIirFifos = 0xc0;
constexpr u8 kLcrDivisorLatch = 0x80;
constexpr u8 kMcrLoopback = 0x10;
constexpr u8 kLsrDataReady = 0x01;
constexpr u8 kLsrTransmitterEmpty = 0x60;
constexpr u8 kMsrLineUp = 0xb0;
constexpr std::size_t kFifoBytes = 16;

}  // namespace

Uart::Uart(const sc_core::sc_module_name& name, std::function<void(char)> transmit)
    : RegisterDevice(name, kSize, 1, 1), transmit_(std::move(transmit)) {}

void Uart::receive(std::string_view bytes) {
  received_.insert(received_.end(), bytes.begin(), bytes.end());
  update();
}

bool Uart::is_divisor(u32 offset) const {
  return offset < divisor_.size() && (line_control_ & kLcrDivisorLatch) != 0;
}

u8 Uart::interrupt_identity() const {
  if ((interrupt_enable_ & kIerReceived) != 0 && !received_.empty()) return kIirReceived;
  if ((interrupt_enable_ & kIerTransmitterEmpty) != 0 && transmitter_interrupt_) {
    return kIirTransmitterEmpty;
  }
  return kIirNone;
}

u32 Uart::peek(u32 offset) const {
  if (is_divisor(offset)) return divisor_[offset];
  switch (offset) {
    case kData: return received_.empty() ? 0 : received_.front();
    case kIer: return interrupt_enable_;
    case kIirFcr: return interrupt_identity() | (fifo_enabled_ ? kIirFifos : 0);
    case kLcr: return line_control_;
    case kMcr: return modem_control_;
    case kLsr: return kLsrTransmitterEmpty | (received_.empty() ? 0 : kLsrDataReady);
    case kMsr: return kMsrLineUp;
    case kScratch: return scratch_;
    default: return 0;
  }
}

void Uart::after_read(u32 offset) {
  if (offset == kData && !is_divisor(offset) && !received_.empty()) received_.pop_front();
  if (offset == kIirFcr && interrupt_identity() == kIirTransmitterEmpty) {
    transmitter_interrupt_ = false;
  }
  update();
}

void Uart::write(u32 offset, u32 value) {
  const auto byte = static_cast<u8>(value);
  if (is_divisor(offset)) {
    divisor_[offset] = byte;
    return;
  }
  switch (offset) {
    case kData:
      if ((modem_control_ & kMcrLoopback) == 0) {
        transmit_(static_cast<char>(byte));
      } else if (received_.size() < kFifoBytes) {
        received_.push_back(byte);
      }
      transmitter_interrupt_ = true;
      break;
    case kIer:
      if ((byte & ~interrupt_enable_ & kIerTransmitterEmpty) != 0) transmitter_interrupt_ = true;
      interrupt_enable_ = byte & 0x0f;
      break;
    case kIirFcr: fifo_enabled_ = (byte & 1) != 0; break;
    case kLcr: line_control_ = byte; break;
    case kMcr: modem_control_ = byte & 0x1f; break;
    case kScratch: scratch_ = byte; break;
    default: break;
  }
  update();
}

void Uart::update() { interrupt.write(interrupt_identity() != kIirNone); }

}  // namespace pqvp
