#pragma once

#include <array>
#include <deque>
#include <string>

#include "models/common/block.hpp"

namespace pqvp {

// Lockstep on a block's own memory port. The RTL's transfers are performed. The model's come later,
// get the RTL's data and waits, and are only compared.
class RamReplay {
 public:
  explicit RamReplay(std::string block) : block_(std::move(block)) {}
  RamReplay(const RamReplay&) = delete;
  RamReplay& operator=(const RamReplay&) = delete;

  void attach(RamPort& ram, Block& rtl, Block& model);
  // How many of the RTL's the model has yet to make.
  std::size_t backlog(Access access) const { return logs_[index_of(access)].size(); }
  void check_no_backlog(Access access) const;
  void forget_backlog(Access access) { logs_[index_of(access)].clear(); }
  u64 compared() const { return compared_; }

 private:
  struct Transfer {
    u32 address;
    u32 wait;
    u32 size;
    std::array<u8, 4> bytes;
  };

  class Port final : public RamPort {
   public:
    using Handler = u32 (RamReplay::*)(Access, u32, std::span<u8>);
    Port(RamReplay& owner, Handler handler) : owner_(owner), handler_(handler) {}

    AddressRange addresses() const override { return owner_.ram_->addresses(); }
    u32 transfer(Access access, u32 address, std::span<u8> data) override {
      return (owner_.*handler_)(access, address, data);
    }

   private:
    RamReplay& owner_;
    Handler handler_;
  };

  static std::size_t index_of(Access access) { return access == Access::Read ? 0 : 1; }
  u32 perform(Access access, u32 address, std::span<u8> data);
  u32 replay(Access access, u32 address, std::span<u8> data);
  std::string describe_next(Access access) const;

  std::string block_;
  RamPort* ram_ = nullptr;
  Port rtl_port_{*this, &RamReplay::perform};
  Port model_port_{*this, &RamReplay::replay};
  // Reads and writes apart, since how the two interleave may depend on timing.
  std::array<std::deque<Transfer>, 2> logs_;
  u64 compared_ = 0;
};

}  // namespace pqvp
