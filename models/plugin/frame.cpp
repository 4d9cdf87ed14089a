#include "models/plugin/frame.hpp"

#include "models/common/block_wrapper.hpp"
#include "models/common/errors.hpp"
#include "models/plugin/abi.hpp"

namespace pqvp {
namespace {

// The block's own port.
class CountedPort final : public MemoryTarget {
 public:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    (access == Access::Read ? bytes_read : bytes_written) += data.size();
    return memory->transfer(access, address, data, cycle);
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    return memory->debug_transfer(access, address, data);
  }
  bool is_clocked() const override { return memory->is_clocked(); }

  MemoryTarget* memory = nullptr;
  u64 bytes_read = 0;
  u64 bytes_written = 0;
};

class Frame final : public BlockWrapper,
                    private OffloadTarget,
                    private MemoryTarget,
                    private Worker {
 public:
  Frame(std::unique_ptr<Block> block, const BlockType& type, bool has_dma)
      : BlockWrapper(std::move(block)), type_(type), has_dma_(has_dma) {}

  OffloadTarget* offload_target() override { return offloads_ != nullptr ? this : nullptr; }
  MemoryTarget* memory_target() override { return registers_ != nullptr ? this : nullptr; }
  Worker* worker() override { return own_time_ != nullptr ? this : nullptr; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    port_.memory = &memory;
    inner_->connect_memory(port_, addresses);
  }
  void finish() override {
    guarded([this] { inner_->finish(); });
  }

  Counters counters() const override {
    Counters all = offloads_ != nullptr
                       ? Counters{{"instructions", accepted_}, {"rejected", rejected_}}
                       : Counters{{"reads", reads_}, {"writes", writes_}};
    all.push_back({"wait_cycles", wait_cycles_});
    if (has_dma_) {
      all.push_back({"dma_read_bytes", port_.bytes_read});
      all.push_back({"dma_written_bytes", port_.bytes_written});
    }
    // A model's own counter gives way to one of these, which the RTL has too.
    for (const Counter& counter : inner_->counters()) {
      if (std::ranges::count(all, counter.name, &Counter::name) == 0) all.push_back(counter);
    }
    return all;
  }

 private:
  // An exception of any other type would end the run with a report of SystemC's.
  template <class Call>
  std::invoke_result_t<Call> guarded(Call call) {
    try {
      return call();
    } catch (const Mismatch&) {
      throw;
    } catch (const BusFault&) {
      throw;
    } catch (const std::exception& error) {
      if (dynamic_cast<const std::logic_error*>(&error) == nullptr &&
          dynamic_cast<const std::runtime_error*>(&error) == nullptr) {
        throw;  // SystemC unwinds a thread with an exception of its own.
      }
      throw Mismatch(fmt::format("{}: the model stopped: {}", type_.name, error.what()));
    }
  }

  bool decodes(u32 instruction) const override { return type_.has_opcode_of(instruction); }
  bool writes_rd(u32 instruction) const override { return offloads_->writes_rd(instruction); }
  bool ignores_time() const override { return offloads_->ignores_time(); }
  OffloadResponse offload(const OffloadRequest& request) override {
    const OffloadResponse response = guarded([&] { return offloads_->offload(request); });
    ++(response.accepted ? accepted_ : rejected_);
    wait_cycles_ += response.accepted ? std::max<u64>(response.cycles, 1) - 1 : response.cycles;
    return response;
  }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    const std::optional<u32> wait =
        guarded([&] { return registers_->transfer(access, address, data, cycle); });
    ++(access == Access::Read ? reads_ : writes_);
    wait_cycles_ += wait.value_or(0);
    return wait;
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    return guarded([&] { return registers_->debug_transfer(access, address, data); });
  }

  u64 next_event() const override { return own_time_->next_event(); }
  bool needs_every_cycle() const override { return own_time_->needs_every_cycle(); }
  void advance(u64 cycle) override {
    guarded([&] { own_time_->advance(cycle); });
  }

  const BlockType& type_;
  bool has_dma_;
  OffloadTarget* offloads_ = inner_->offload_target();
  MemoryTarget* registers_ = inner_->memory_target();
  Worker* own_time_ = inner_->worker();
  CountedPort port_;
  u64 accepted_ = 0;
  u64 rejected_ = 0;
  u64 reads_ = 0;
  u64 writes_ = 0;
  u64 wait_cycles_ = 0;
};

}  // namespace

std::unique_ptr<Block> frame_users_block(std::unique_ptr<Block> block, const BlockType& type,
                                         const Settings& settings) {
  return std::make_unique<Frame>(std::move(block), type,
                                 static_cast<DmaBus>(settings.at("dma")) != DmaBus::None);
}

}  // namespace pqvp
