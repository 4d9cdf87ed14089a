#pragma once

#include <array>
#include <memory>
#include <vector>

#include "models/common/block.hpp"
#include "models/verification/sequence.hpp"

namespace pqvp {

// Where a block with DMA finds memory under the default stimulus. Nothing says which operands are
// addresses and which are lengths, so any small number has to serve as both.
inline constexpr AddressRange kDefaultDmaMemory{0, 0x4'0000};

// A model with a memory of its own, to find out what it would do. A model throws for what firmware
// must not do, which counts as a refusal here.
class SpareModel {
 public:
  SpareModel(const BlockType& type, const Settings& settings) : model_(type.make_model(settings)) {
    model_->connect_memory(memory_, kDefaultDmaMemory);
  }
  SpareModel(const SpareModel&) = delete;
  SpareModel& operator=(const SpareModel&) = delete;

  bool accepts(const OffloadRequest& request) {
    return tried([&] { return model_->offload_target()->offload(request).accepted; });
  }
  // This has no side effect.
  bool shows(u32 offset) {
    std::array<u8, 4> word{};
    return tried([&] {
      return model_->memory_target()->debug_transfer(Access::Read,
                                                     model_->shape.addresses.base + offset, word);
    });
  }
  bool takes(Access access, u32 offset, u32 value, u32 size = 4) {
    return tried([&] {
      const std::optional<u32> wait =
          model_->memory_target()->transfer(access, model_->shape.addresses.base + offset,
                                            {reinterpret_cast<u8*>(&value), size}, now_);
      pass(1 + (wait ? *wait : kCyclesAfterBusError));
      return wait.has_value();
    });
  }
  bool has_thrown() const { return has_thrown_; }  // In the last call.
  void pass(u64 cycles) {
    now_ += cycles;
    if (model_->worker() == nullptr) return;
    tried([&] {
      model_->worker()->advance(now_);
      return true;
    });
  }
  // kNever if no event is pending.
  u64 cycles_to_event() {
    const u64 event = model_->worker() != nullptr ? model_->worker()->next_event() : kNever;
    return event == kNever ? kNever : event - std::min(event, now_);
  }
  // Lets the job end, if it does within `limit` cycles. Returns the cycles that have passed.
  u64 settle(u64 limit) {
    const u64 first = now_;
    while (cycles_to_event() <= limit && now_ - first < limit) {
      pass(std::max<u64>(cycles_to_event(), 1));
    }
    return now_ - first;
  }

 private:
  template <class Call>
  bool tried(Call call) {
    has_thrown_ = false;
    try {
      return call();
    } catch (const std::exception&) {
      has_thrown_ = true;
      return false;
    }
  }

  std::vector<u8> bytes_ = std::vector<u8>(kDefaultDmaMemory.size);
  PlainMemory memory_{{kDefaultDmaMemory.base, bytes_}};
  std::unique_ptr<Block> model_;
  u64 now_ = 0;
  bool has_thrown_ = false;
};

}  // namespace pqvp
