#pragma once

#include "models/compat/released_links.hpp"
#include "models/core/hart/context.hpp"

namespace pqvp::core {

// What BlockPort was in release 0.1.0.
class WindowPort final : public RamPort {
 public:
  // A hart's state is always the first member of its context.
  WindowPort(const HartState& state, AddressRange ram)
      : window_(reinterpret_cast<Context&>(const_cast<HartState&>(state)).windows.ram()),
        ram_(ram) {}

  AccessListener on_access;

  AddressRange addresses() const override { return ram_; }
  u32 transfer(Access access, u32 address, std::span<u8> data) override {
    return static_cast<u32>(transfer_range(access, address, data));
  }
  u64 transfer_range(Access access, u32 address, std::span<u8> data) override {
    if (on_access) on_access(access, address, static_cast<u32>(data.size()));
    return window_.transfer(access, address, data, 0, 1).wait;
  }

 private:
  Window& window_;
  AddressRange ram_;
};

}  // namespace pqvp::core
