#pragma once

#include <pqvp/encodings/core.h>

#include "models/devices/register_device.hpp"
#include "vp/host/semihosting.hpp"

namespace pqvp {

// Semihosting by loads and stores, for a core on which the simulator cannot catch an ebreak.
class Mailbox final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x1000;

  Mailbox(const sc_core::sc_module_name& name, Semihosting& semihosting)
      : RegisterDevice(name, kSize, 4, 4), semihosting_(semihosting) {}

  void reset() override { argument_ = result_ = 0; }

 private:
  u32 peek(u32 offset) const override { return offset == CORE_MAILBOX_RESULT ? result_ : 0; }

  void write(u32 offset, u32 value) override {
    if (offset == CORE_MAILBOX_ARGUMENT) argument_ = value;
    if (offset == CORE_MAILBOX_OPERATION) result_ = semihosting_.call(value, argument_);
  }

  Semihosting& semihosting_;
  u32 argument_ = 0;
  u32 result_ = 0;
};

}  // namespace pqvp
