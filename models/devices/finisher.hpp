#pragma once

#include <functional>
#include <utility>

#include "models/devices/register_device.hpp"

namespace pqvp {

// SiFive's test finisher: one write ends the run with an exit code, or resets the platform.
class Finisher final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x1000;

  Finisher(const sc_core::sc_module_name& name, std::function<void(u32 code)> finish,
           std::function<void()> request_reset = {})
      : RegisterDevice(name, kSize, 4, 2),
        finish_(std::move(finish)),
        request_reset_(std::move(request_reset)) {}

 private:
  static constexpr u32 kPass = 0x5555;
  static constexpr u32 kFail = 0x3333;
  static constexpr u32 kReset = 0x7777;

  u32 peek(u32 /*offset*/) const override { return 0; }

  void write(u32 offset, u32 value) override {
    if (offset != 0) return;
    if (bits(value, 15, 0) == kPass) finish_(0);
    // A failure without a code is still a failure.
    if (bits(value, 15, 0) == kFail) finish_(std::max(bits(value, 31, 16), 1U));
    if (bits(value, 15, 0) == kReset && request_reset_) request_reset_();
  }

  std::function<void(u32)> finish_;
  std::function<void()> request_reset_;
};

}  // namespace pqvp
