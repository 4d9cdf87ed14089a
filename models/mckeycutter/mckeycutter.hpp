#pragma once

#include "models/common/block.hpp"
#include "models/mckeycutter/job.hpp"

namespace pqvp::mckeycutter {

// In the order of their offsets.
inline constexpr const char* kRegisterNames[] = {
    "COMMAND",    "STATUS", "ENABLE", "SET",      "SOURCE", "DESTINATION",
    "PUBLIC_KEY", "COUNT",  "SEEDS",  "RUN_BITS", "KEYS",   "ATTEMPTS"};

BlockType block_type();
bool is_sorter_only(const Settings& settings);
std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context);
void write_stimulus(Sequence& sequence);
void declare_coverage(Covergroup& group, const Settings& settings);

// The registers, and the job that they have started.
class Model final : public Block, private MemoryTarget, private Worker {
 public:
  // Throws InputError if the stages do not divide the array.
  explicit Model(const Settings& settings);

  MemoryTarget* memory_target() override { return this; }
  Worker* worker() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    ram_ = &memory;
    ram_addresses_ = addresses;
  }
  bool interrupt() const override;
  bool busy() const override { return job_ != nullptr; }
  std::vector<u32> save_state() const override;
  void load_state(std::span<const u32> state) override;
  void reset() override { job_.reset(); }
  Counters counters() const override { return activity_.counters(); }
  void list_counters(CounterList& list) const override { activity_.list_counters(list); }
  std::string rejection_reason() const override { return std::string(kRefusedAccess); }

 private:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;

  u64 next_event() const override;
  void advance(u64 cycle) override;

  u32& at(u32 offset) { return registers_[offset / 4]; }
  u32 read(u32 offset) const { return offset / 4 < registers_.size() ? registers_[offset / 4] : 0; }
  void write(u32 offset, u32 value, u64 cycle);
  void start(u32 command, u64 cycle);
  void refuse(u32 cause);
  void end_job();

  ArrayShape array_;
  bool sorter_only_;
  MemoryTarget* ram_ = nullptr;
  AddressRange ram_addresses_;
  std::array<u32, MCKEYCUTTER_REG_ATTEMPTS / 4 + 1> registers_{};
  std::unique_ptr<Job> job_;
  u64 busy_from_ = 0;
  Activity activity_;
};

}  // namespace pqvp::mckeycutter
